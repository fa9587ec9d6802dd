#pragma once

#include "extract/clip/clip_file.h"
#include "extract/clip/unity/unity_yaml.h"

namespace framewise {

/// The root's track in one AnimationClip object. Throws an `UnusableClip` or a `FileFault`.
[[nodiscard]] RootTrack read_unity_clip(const UnityBlock& clip, const ClipOptions& options);

}  // namespace framewise
