#include "mark/spec_files.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/json_layout.h"
#include "core/text.h"
#include "mark/spec_document.h"

namespace framewise {
namespace {

std::string replace_text(const Path& file, const std::string& text) {
    std::string remark;
    if (std::filesystem::exists(file)) {
        const std::string old = read_bytes(file, kMostJsonBytes);
        if (!Json::accept(decode_text(old))) {
            write_atomically(file.generic_string() + ".bak", old);
            remark = "Its // comments are kept in " + file.filename().string() + ".bak.";
        }
    }
    write_atomically(file, text);
    return remark;
}

}  // namespace

bool is_a_built_in_preset(const std::string& name) {
    return std::ranges::any_of(built_in_presets(),
                               [&](const BuiltInFile& preset) { return same_ignoring_case(preset.name, trim(name)); });
}

std::optional<JsonView> stored(const Path& file) {
    return std::filesystem::exists(file) ? std::optional(JsonView::read(file)) : std::nullopt;
}

std::string replace_spec(const Path& file, const Json& spec, Box picture) {
    return replace_text(file, stored_text(stored(file), spec, picture));
}

std::string amend_spec(const Path& file, const Json& keys) {
    const std::optional<JsonView> before = stored(file);
    Json spec = before ? before->raw() : Json::object();
    for (const auto& [key, value] : keys.items()) {
        const std::optional<JsonView> known = before ? before->find(key) : std::nullopt;
        const std::string written = known ? known->key() : key;
        if (value.is_null()) {
            spec.erase(written);
        } else {
            spec[written] = value;
        }
    }
    return before && spec == before->raw() ? "" : replace_text(file, compact_json_text(spec));
}

}  // namespace framewise
