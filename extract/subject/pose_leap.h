// Measures a sprite's leap to a new pose. One that bobs at rest changes as many pixels as one that starts a jab, but
// only the jab puts the body's colours where they were not.
#pragma once

#include "extract/subject/subject_tracker.h"

namespace framewise {

struct PoseLeapOptions {
    /// As a share of the subject's height. An idle bob moves the body by less.
    double nearby_share = 0.05;
    /// Levels of 255: more than compression changes a pixel.
    int same_colour = 14;
};

/// The area of the subject, in its height squared, whose colours are nowhere nearby in the `other` frame.
[[nodiscard]] float area_far_from(const WorkingFrame& frame, const Detection& subject, const WorkingFrame& other,
                                  const PoseLeapOptions& options = {});

}  // namespace framewise
