#pragma once

#include <opencv2/core/mat.hpp>

#include "measure/hitlag/hitlag.h"

namespace framewise {

/// The pose's motion and the signs of contact from frame `first` to frame `last`, with the events shaded.
[[nodiscard]] cv::Mat plot_signal(const ActorHitlag& actor, const Timeline& timeline, int first, int last, int width);

}  // namespace framewise
