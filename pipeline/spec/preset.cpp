#include "pipeline/spec/preset.h"

namespace framewise {

Preset::Preset(const std::string& name, const Path& document, std::shared_ptr<const Profile> profile)
    : json_(read_preset(name, document)) {
    SpecLayers layers;
    layers.given_profile = std::move(profile);
    layers.add(json_);
    Spec spec = read_marks(layers, {});
    for (const KeyedJson& entry : layers.items("measure")) add_read(entry, layers, "", spec);
    for (const KeyedJson& item : layers.items("items")) {
        static_cast<void>(item.at("match"));
        for (const KeyedJson& entry : item.at("measure").items()) add_read(entry, layers, "", spec);
    }
}

SpecLayers Preset::layers_for(const Path& video) const {
    SpecLayers layers;
    const Path own = Path(video).replace_extension(".json");
    if (std::filesystem::exists(own) && !is_same_file(own, json_.file())) layers.add(JsonView::read(own));
    layers.add(json_);
    return layers;
}

}  // namespace framewise
