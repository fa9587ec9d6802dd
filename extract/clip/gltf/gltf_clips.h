#pragma once

#include "extract/clip/clip_file.h"

namespace framewise {

/// The collider meshes and clips of a glTF or GLB file. Throws a `FileFault`.
[[nodiscard]] ClipFile read_gltf_clips(const Path& file, const ClipOptions& options);

}  // namespace framewise
