#pragma once

#include "extract/clip/clip_file.h"

namespace framewise {

/// An AnimationClip, an Avatar or a capsule as AssetStudio and its forks dump them, or a list of those.
[[nodiscard]] ClipFile read_unity_json(const Path& file, const ClipOptions& options);

}  // namespace framewise
