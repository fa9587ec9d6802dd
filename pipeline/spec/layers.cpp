#include "pipeline/spec/layers.h"

#include <algorithm>

#include "core/text.h"
#include "locomotion/profile/profile_file.h"
#include "pipeline/spec/spec_keys.h"

namespace framewise {

std::shared_ptr<const Profile> SpecLayers::profile() const {
    const std::optional<KeyedJson> named = find("profile");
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
        const std::optional<KeyedJson> parent = KeyedJson(json, format->type).find("extends");
        views.push_back(json);
        if (!parent) return;
        if (views.size() >= kLongestChain) parent->fail("specs extend each other in a circle, or past the limit of 16");
        json = read_preset(parent->text(), json.file());
    }
}

std::optional<KeyedJson> SpecLayers::find(std::string_view key) const {
    for (const JsonView& view : views) {
        if (auto value = KeyedJson(view, format->type).find(key)) return value;
    }
    return std::nullopt;
}

KeyedJson SpecLayers::at(std::string_view key) const {
    const std::optional<KeyedJson> value = find(key);
    return value ? *value : KeyedJson(views.at(0), format->type).at(key);
}

std::vector<KeyedJson> SpecLayers::items(std::string_view key) const {
    const std::optional<KeyedJson> list = find(key);
    return list ? list->items() : std::vector<KeyedJson>{};
}

std::optional<double> SpecLayers::find_number(std::string_view key) const {
    const std::optional<KeyedJson> value = find(key);
    return value ? std::optional(value->number()) : std::nullopt;
}

std::optional<KeyedJson> SpecLayers::picture_of(const JsonView& value) const {
    return KeyedJson(*std::ranges::find(views, value.file(), &JsonView::file), format->type).find("picture");
}

std::vector<Path> SpecLayers::files() const {
    std::vector<Path> found;
    for (const JsonView& view : views) {
        if (!view.file().generic_string().starts_with("preset:")) found.push_back(view.file());
    }
    return found;
}

std::vector<NamedFile> SpecLayers::named_files() const {
    std::vector<NamedFile> found;
    const auto add_if_a_file = [&](const JsonView& value, const schema::Type& type, const std::string& key) {
        if (type.role == role::kFile || type.role == role::kScene)
            found.push_back({value.path(), key, type.role == role::kScene});
    };
    for (const schema::Key& key : format->type.keys) {
        const auto layer =
            std::ranges::find_if(views, [&](const JsonView& view) { return view.find(key.name).has_value(); });
        if (layer == views.end()) continue;
        schema::visit(layer->at(key.name), key.type,
                      [&](const JsonView& value, const schema::Type& type) { add_if_a_file(value, type, key.name); });
    }
    return found;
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
        throw Error(document.empty() ? name : document.generic_string(),
                    unknown_name("preset", name, known) + " Your own is a path ending in .json");
    }
    return JsonView::read(file);
}

}  // namespace framewise
