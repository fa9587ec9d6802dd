#pragma once

#include <opencv2/core/mat.hpp>

#include "reference/pictures/plot.h"

namespace framewise {

/// The plot in the colours of the evidence pictures, where `Primary` means sure and `Secondary` doubtful.
[[nodiscard]] cv::Mat picture_of(const Plot& plot);

}  // namespace framewise
