#pragma once

#include "extract/clip/clip_file.h"

namespace framewise {

/// The takes and collider meshes of an FBX, glTF, GLB, BVH or Collada file.
[[nodiscard]] ClipFile read_assimp_clips(const Path& file, const ClipOptions& options);

}  // namespace framewise
