// A sprite that bobs at rest changes as many pixels as one that starts a jab. Only the jab puts the body somewhere new.
#pragma once

#include "extract/subject/subject_tracker.h"

namespace framewise {

/// The area of the subject, in its height squared, whose colours are nowhere nearby in the `other` frame.
[[nodiscard]] float area_far_from(const WorkingFrame& frame, const Sighting& subject, const WorkingFrame& other);

}  // namespace framewise
