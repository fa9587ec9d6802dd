#pragma once

#include "extract/clip/clip_file.h"

namespace framewise {

/// The collider meshes and clips of a Collada file. Throws a `FileFault`.
[[nodiscard]] ClipFile read_collada_clips(const Path& file, const ClipOptions& options);

}  // namespace framewise
