#pragma once

#include <opencv2/core/mat.hpp>

namespace framewise {

/// An 8-bit YUV picture whose colour planes are half as wide and high as its brightness.
struct Picture {
    cv::Mat y;
    cv::Mat u;
    cv::Mat v;
};

/// A new plane of that size, without aliasing.
[[nodiscard]] cv::Mat resized(const cv::Mat& plane, cv::Size size);

/// A copy of the rectangle, with the plane's edge repeated where it reaches outside.
[[nodiscard]] cv::Mat padded_crop(const cv::Mat& plane, cv::Rect area);

/// The part of a rectangle about that centre which lies inside the plane.
[[nodiscard]] cv::Rect window_in(const cv::Mat& plane, cv::Point centre, double width, double height);

}  // namespace framewise
