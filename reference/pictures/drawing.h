#pragma once

#include <string>

#include <opencv2/core/mat.hpp>

#include "extract/video/picture.h"
#include "measure/hitlag/hitlag.h"

namespace framewise {

/// Functions, since a worker draws before any global is constructed.
namespace ink {
inline const cv::Scalar& paper() {
    static const cv::Scalar colour(32, 28, 24);
    return colour;
}
inline const cv::Scalar& text() {
    static const cv::Scalar colour(240, 240, 240);
    return colour;
}
inline const cv::Scalar& faint() {
    static const cv::Scalar colour(130, 125, 120);
    return colour;
}
inline const cv::Scalar& sure() {
    static const cv::Scalar colour(60, 190, 255);
    return colour;
}
inline const cv::Scalar& doubtful() {
    static const cv::Scalar colour(255, 190, 110);
    return colour;
}
}  // namespace ink

/// ASCII text on a dark plate, with its top left at `corner`. Returns the plate's size.
cv::Size draw_label(cv::Mat& picture, const std::string& text, cv::Point corner, double scale,
                    const cv::Scalar& colour);

/// "6 ticks", "5 ticks (4 to 6), doubtful" and so on.
[[nodiscard]] std::string event_label(const Hitlag& event);
[[nodiscard]] const cv::Scalar& ink_for(const Hitlag& event);

}  // namespace framewise
