// The picture that the probes read, and the cropping and scaling that they share.
#pragma once

#include <opencv2/core/mat.hpp>

namespace framewise {

/// How YUV stands for colours.
struct Colours {
    int matrix = 2;           ///< As ITU-T H.273 numbers them. 2 is unstated, which is read as BT.601, as ffmpeg does.
    bool full_range = false;  ///< Black to white is 0 to 255, and not 16 to 235.
};

/// An 8-bit YUV picture whose colour planes are at half size.
struct Picture {
    cv::Mat y;
    cv::Mat u;
    cv::Mat v;
    Colours colours{};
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
