#pragma once

#include <string>

#include <opencv2/core/mat.hpp>

#include "extract/video/picture.h"
#include "measure/hitlag/hitlag.h"

namespace framewise {

namespace ink {
inline const cv::Scalar paper(32, 28, 24);
inline const cv::Scalar text(240, 240, 240);
inline const cv::Scalar faint(130, 125, 120);
inline const cv::Scalar sure(60, 190, 255);
inline const cv::Scalar doubtful(255, 190, 110);
}  // namespace ink

/// ASCII text on a dark plate, with its top left at `corner`. Returns the plate's size.
cv::Size draw_label(cv::Mat& picture, const std::string& text, cv::Point corner, double scale,
                    const cv::Scalar& colour);

/// "6 ticks", "5 ticks (4 to 6), doubtful" and so on.
[[nodiscard]] std::string event_label(const Hitlag& event);
[[nodiscard]] const cv::Scalar& ink_for(const Hitlag& event);

}  // namespace framewise
