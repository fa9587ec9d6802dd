#pragma once

#include "extract/clip/clip_file.h"

namespace framewise {

/// The one clip of a BVH file, named after the file. Throws a `FileFault`.
[[nodiscard]] ClipFile read_bvh_clips(const Path& file, const ClipOptions& options);

}  // namespace framewise
