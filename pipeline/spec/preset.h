// One spec for a whole folder: the same HUD in every video, and reads that are chosen by each video's name.
#pragma once

#include "pipeline/spec/layers.h"

namespace framewise {

class Preset {
public:
    /// A file, or a built-in preset's name. Checks all of it, so that a mistake is reported once and not for each
    /// video. `profile` is the one that it will be measured under, if one is given.
    explicit Preset(const std::string& name, const Path& document = {}, std::shared_ptr<const Profile> profile = {});

    /// A JSON file named as the video is laid over the preset, for that take's own boxes and corrections.
    [[nodiscard]] SpecLayers layers_for(const Path& video) const;

private:
    JsonView json_;
};

}  // namespace framewise
