#pragma once

#include <opencv2/core/mat.hpp>

namespace framewise {

/// An 8-bit YUV picture whose colour planes are at half size.
struct Picture {
    cv::Mat y;
    cv::Mat u;
    cv::Mat v;
};

[[nodiscard]] cv::Mat to_bgr(const Picture& picture);

/// Halved for as long as that leaves it no smaller than `size`. If it never is, this is the plane itself, not a copy.
[[nodiscard]] cv::Mat halved_towards(const cv::Mat& plane, cv::Size size);

/// A new plane of that size, without aliasing.
[[nodiscard]] cv::Mat resized(const cv::Mat& plane, cv::Size size);

/// A copy of the rectangle, with the plane's edge repeated where it reaches outside.
[[nodiscard]] cv::Mat padded_crop(const cv::Mat& plane, cv::Rect area);

/// The smallest rectangle that holds all of a mask. OpenCV 5 has its own in a module that we do not link.
[[nodiscard]] cv::Rect box_round(const cv::Mat& mask);

/// The part of a rectangle about that centre which lies inside the plane.
[[nodiscard]] cv::Rect window_in(const cv::Mat& plane, cv::Point centre, double width, double height);

}  // namespace framewise
