#include "pipeline/reads/read.h"

#include <fmt/core.h>

#include "core/text.h"
#include "pipeline/spec/spec_keys.h"

namespace framewise {
namespace {

constexpr std::string_view kShown = "{name}";

}  // namespace

schema::Key window_key(std::string help) {
    return {"frames", frames_type(), std::move(help)};
}

Window read_window(const KeyedJson& entry) {
    const std::optional<KeyedJson> frames = entry.find("frames");
    if (!frames) return {};
    const auto [first, last] = read_frames(*frames, 0);
    return {first, last};
}

schema::Key name_key() {
    return {"name", schema::text(), "Its name in the sheet. {name} stands for what the video's name shows.",
            schema::by_default(std::string(kShown))};
}

std::string read_name(const KeyedJson& entry, const ReadContext& context) {
    std::string name = entry.at("name").text();
    if (const size_t at = name.find(kShown); at != std::string::npos) name.replace(at, kShown.size(), context.shown);
    return name;
}

bool takes_the_videos_name(const KeyedJson& entry) {
    const schema::Key* key = entry.type().find("name");
    return key != nullptr && entry.text_or("name", key->absence.otherwise).find(kShown) != std::string::npos;
}

std::string cue_named(const JsonView& name, const Spec& spec) {
    if (spec.cues.empty()) name.fail("this names a cue, but the spec has no \"cues\"");
    std::vector<std::string> names;
    std::ranges::transform(spec.cues, std::back_inserter(names), &CueMark::name);
    return names[name.choice("cue", names)];
}

void warn_of_unused_keys(const std::vector<std::string>& keys, std::string_view why, Spec& spec) {
    if (keys.empty()) return;
    const std::string warning =
        fmt::format("\"{}\" {} not used: {}", join(keys, "\", \""), keys.size() > 1 ? "are" : "is", why);
    if (std::ranges::count(spec.unused, warning) == 0) spec.unused.push_back(warning);
}

}  // namespace framewise
