#pragma once

#include "extract/clip/clip_file.h"

namespace framewise {

/// The collider meshes and takes of an FBX file, as its .meta cuts them if it has one. Throws a `FileFault`.
[[nodiscard]] ClipFile read_fbx_clips(const Path& file, const ClipOptions& options);

}  // namespace framewise
