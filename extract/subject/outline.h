// `scale` is from the picture's pixels to the sighting's.
#pragma once

#include "core/signals/body_series.h"
#include "extract/subject/subject_tracker.h"

namespace framewise {

/// By where the bulk of the subject's colours lies, so that a swinging arm or a stray patch moves it little.
[[nodiscard]] Outline outline_of(const Sighting& subject, double scale);

/// Points well inside its head and chest, which move with the body as its limbs do not.
[[nodiscard]] std::vector<Pixel> upper_body_points(const Sighting& subject, double scale);

}  // namespace framewise
