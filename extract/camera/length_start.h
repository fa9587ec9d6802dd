// With no landmarks, the two ends of a known length become marks on flat ground. They leave the camera's pitch and
// field of view open: the ground's motion settles those as far as it can, and usual values with wide errors do the
// rest.
#pragma once

#include "extract/camera/adjustment.h"
#include "extract/camera/camera_solve.h"
#include "extract/camera/marked_frames.h"

namespace framewise {

/// Also sets the beliefs in `settings`.
[[nodiscard]] MarkedFrames start_from_length(const Tracks& tracks, const WorldMarks& marks, int last,
                                             Adjustment& settings);

}  // namespace framewise
