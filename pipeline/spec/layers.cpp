#include "pipeline/spec/layers.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "locomotion/profile/profile_file.h"

namespace framewise {

std::shared_ptr<const Profile> SpecLayers::profile() const {
    const std::optional<JsonView> named = find("profile");
    if (!named) {
        static const auto usual = std::make_shared<const Profile>(load_profile("", {}));
        return given_profile ? given_profile : usual;
    }
    auto own = std::make_shared<const Profile>(load_profile(named->text(), named->file()));
    if (given_profile && given_profile->fingerprint != own->fingerprint)
        named->fail("this is not the profile that it is measured under, \"" + given_profile->name +
                    "\"; remove one of them");
    return own;
}

void SpecLayers::add(JsonView json) {
    constexpr size_t kLongestChain = 16;
    while (true) {
        json.require_format({"video",      "from",   "extends",     "body",        "character", "gameFps",
                             "subject",    "victim", "landmarks",   "knownLength", "scene",     "groundHeight",
                             "waterLevel", "meter",  "cues",        "corrections", "attacks",   "measure",
                             "picture",    "items",  "verticalFov", "profile"});
        views.push_back(json);
        const std::optional<JsonView> parent = json.find("extends");
        if (!parent) return;
        if (views.size() >= kLongestChain) parent->fail("specs extend each other in a circle, or past the limit of 16");
        json = read_preset(parent->text(), json.file());
    }
}

std::optional<JsonView> SpecLayers::find(std::string_view key) const {
    for (const JsonView& view : views) {
        if (auto value = view.find(key)) return value;
    }
    return std::nullopt;
}

std::vector<JsonView> SpecLayers::items(std::string_view key) const {
    const std::optional<JsonView> list = find(key);
    return list ? list->items() : std::vector<JsonView>{};
}

std::vector<Path> SpecLayers::files() const {
    std::vector<Path> found;
    for (const JsonView& view : views) {
        if (!view.file().string().starts_with("preset:")) found.push_back(view.file());
    }
    if (const auto scene = find("scene")) found.push_back(scene->path());
    return found;
}

std::optional<JsonView> SpecLayers::picture_of(const JsonView& value) const {
    return std::ranges::find(views, value.file(), &JsonView::file)->find("picture");
}

JsonView read_preset(const std::string& name, const Path& document) {
    std::vector<std::string> known;
    for (const auto& [built_in, json] : built_in_presets()) {
        known.emplace_back(built_in);
        if (same_ignoring_case(trim(name), built_in))
            return JsonView::parse(std::string(json), "preset:" + known.back());
    }
    const Path file = path_from(document, name);
    if (!file.has_extension() && !std::filesystem::exists(file)) {
        throw Error(document.empty() ? name : document.string(),
                    unknown_name("preset", name, known) + " Your own is a path ending in .json");
    }
    return JsonView::read(file);
}

std::vector<JsonView> exactly(size_t count, const JsonView& list, std::string_view shape) {
    if (!list.is_array() || list.items().size() != count) list.fail(fmt::format("expected {}", shape));
    return list.items();
}

std::pair<int, int> read_frames(const JsonView& list, std::string_view shape, int least_length) {
    const std::vector<JsonView> ends = exactly(2, list, shape);
    const int first = ends[0].integer_from(0);
    return {first, ends[1].integer_from(first + least_length)};
}

}  // namespace framewise
