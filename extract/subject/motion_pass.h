#pragma once

#include <vector>

#include "core/files.h"
#include "core/motion_series.h"

namespace framewise {

/// Streams a video once and measures the whole picture and each marked actor on every frame. Needs a mark.
/// Throws an `Error` for a bad video, or for a mark that is not in it.
[[nodiscard]] MotionSeries read_motion(const Path& video, const std::vector<Mark>& marks);

}  // namespace framewise
