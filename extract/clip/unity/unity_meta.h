// Unity does not play a model's takes as they are. The .meta file beside the model cuts clips from them.
#pragma once

#include "extract/clip/unity/unity_root_settings.h"

namespace framewise {

struct UnityCut {
    std::string name;
    std::string take;
    double first_frame = 0;
    double last_frame = 0;
    UnityRootSettings settings{};
    std::vector<ClipEvent> events{};  ///< Each at a share of the cut, from 0 to 1, and not yet in seconds.
};

struct UnityMeta {
    std::vector<UnityCut> cuts{};  ///< With none, Unity plays each clip whole.
    double scale = 1;
    bool converts_units = true;  ///< Otherwise one of the file's units is a metre.
};

/// The import settings of a model. They change nothing if it has no .meta. Throws an `Error` that names the .meta.
[[nodiscard]] UnityMeta read_unity_meta(const Path& model);

}  // namespace framewise
