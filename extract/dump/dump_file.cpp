#include "extract/dump/dump_file.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/json.h"
#include "core/text.h"

namespace framewise {
namespace {

/// A file's pointers can be far longer than the file: each repeats all the keys above it.
constexpr size_t kMostPointerBytes = 256 * kMebibyte;

/// 1.56 for 1.559999942779541, which is how a float's 1.56 prints as a double.
double without_float_noise(double value) {
    if (value == std::round(value) || std::abs(value) > 1e7) return value;
    const auto single = static_cast<float>(value);
    if (std::abs(single - value) > 1e-8 * std::abs(value)) return value;
    std::array<char, 32> text{};
    return parse_number({text.data(), std::to_chars(text.data(), text.data() + text.size(), single).ptr})
        .value_or(value);
}

/// Builds no tree: a dump is thousands of files, and only their numbers matter.
class LeafReader : public Json::json_sax_t {
public:
    DumpLeaves leaves;
    bool is_past_a_limit = false;

    bool null() override { return step(); }
    bool boolean(bool /*value*/) override { return step(); }
    bool binary(binary_t& /*value*/) override { return step(); }
    bool number_integer(number_integer_t value) override { return add(static_cast<double>(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(static_cast<double>(value)); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
    bool string(string_t& text) override {
        const bool may_be_a_number = text.find_first_of("0123456789") < 3;
        const std::optional<double> value = may_be_a_number ? parse_written_number(text).value : std::nullopt;
        return value ? add(*value) : step();
    }
    bool start_object(size_t /*size*/) override { return enter(false); }
    bool start_array(size_t /*size*/) override { return enter(true); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }
    bool key(string_t& name) override {
        pointer_.resize(levels_.back().length);
        pointer_ += '/';
        pointer_ += name.find_first_of("~/") == std::string::npos
                        ? name
                        : with_replaced(with_replaced(name, "~", "~0"), "/", "~1");
        return true;
    }
    bool parse_error(size_t /*position*/, const std::string& /*token*/, const Json::exception& /*error*/) override {
        return false;
    }

private:
    struct Level {
        size_t length = 0;  ///< Of its own pointer.
        bool is_list = false;
        size_t items = 0;
    };

    /// On to the next item, if this is a list.
    bool step() {
        if (levels_.empty() || !levels_.back().is_list) return true;
        pointer_.resize(levels_.back().length);
        pointer_ += '/';
        pointer_ += std::to_string(levels_.back().items++);
        return true;
    }

    bool add(double value) {
        step();
        leaves.push_back({pointer_, without_float_noise(value)});
        bytes_ += pointer_.size() + sizeof(DumpLeaf);
        is_past_a_limit = bytes_ > kMostPointerBytes;
        return !is_past_a_limit;
    }

    bool enter(bool is_list) {
        step();
        levels_.push_back({pointer_.size(), is_list});
        return levels_.size() <= kMostJsonDepth;
    }

    bool leave() {
        levels_.pop_back();
        return true;
    }

    std::string pointer_;
    std::vector<Level> levels_;
    size_t bytes_ = 0;
};

std::string plain_name(const std::string& name) {
    const std::string plain = lower(trim(with_replaced(name, "\\", "/")));
    return plain.ends_with(".json") ? plain.substr(0, plain.size() - 5) : plain;
}

}  // namespace

DumpLeaves read_dump_leaves(const Path& file) {
    const std::string text = decode_text(read_bytes(file, kMostJsonBytes));
    LeafReader reader;
    if (!Json::sax_parse(text, &reader, Json::input_format_t::json, true, true)) {
        if (reader.is_past_a_limit)
            throw Error(file.generic_string(), "its numbers and their pointers are past the limit of 256 MiB");
        static_cast<void>(JsonView::parse(text, file));  // Which says what is wrong with it.
        throw Error(file.generic_string(), "not valid JSON");
    }
    std::ranges::sort(reader.leaves, {}, &DumpLeaf::pointer);
    const auto clash = std::ranges::adjacent_find(reader.leaves, [](const DumpLeaf& a, const DumpLeaf& b) {
        return a.pointer == b.pointer && a.value != b.value;
    });
    if (clash != reader.leaves.end())
        throw Error(file.generic_string(),
                    clash->pointer + ": a key appears twice in one object, with two numbers; keep one");
    // A number that is given twice is one field, and must not tie with itself.
    const auto repeats = std::ranges::unique(reader.leaves, {}, &DumpLeaf::pointer);
    reader.leaves.erase(repeats.begin(), repeats.end());
    return std::move(reader.leaves);
}

DumpFolder::DumpFolder(const Path& folder) : folder_(folder) {
    if (!is_a_folder(folder))
        throw Error(folder.generic_string(), std::filesystem::exists(folder) ? "not a folder" : "no such folder");
    files_ = find_files(folder, {".json"});
    if (files_.empty()) throw Error(folder.generic_string(), "there is no JSON file here");
    for (size_t i = 0; i < files_.size(); ++i) places_.emplace(plain_name(files_[i].filename().string()), i);
}

const Path& DumpFolder::file_named(const std::string& name, const Path& document) const {
    const std::string wanted = plain_name(name);
    const auto [first, last] = places_.equal_range(wanted.substr(wanted.rfind('/') + 1));
    std::vector<std::string> alike;
    for (auto place = first; place != last; ++place) {
        alike.push_back(relative_text(files_[place->second], folder_));
        if (plain_name(alike.back()) == wanted) return files_[place->second];
    }
    if (alike.size() == 1 && wanted.find('/') == std::string::npos) return files_[first->second];
    if (alike.size() > 1)
        throw Error(document.generic_string(),
                    fmt::format("\"{}\" could be {}; give its path", name, join(alike, " or ")));
    for (const Path& file : files_) alike.push_back(file.filename().string());
    throw Error(document.generic_string(),
                fmt::format("in {}, {}", folder_.generic_string(), unknown_name("file", name, alike)));
}

}  // namespace framewise
