// How much the subject's pose changed between two frames. Points on the body are followed back one frame, and one
// rigid motion is taken out of them: that is the camera's pan, zoom and shake, and any slide of a frozen body.
#pragma once

#include "core/signals/motion_series.h"
#include "extract/subject/subject_tracker.h"

namespace framewise {

/// Fills in `pose_motion` and `stillest_motion`. They stay 0 where the subject shows too little detail to follow.
void measure_pose_motion(const WorkingFrame& now, const WorkingFrame& before, const Sighting& subject,
                         SubjectChange& change);

}  // namespace framewise
