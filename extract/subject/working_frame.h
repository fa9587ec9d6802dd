// A frame as the subject's tracker and measures need it: scaled so that the subject has a standard height, and with
// each pixel's colour reduced to a histogram bin.
#pragma once

#include <vector>

#include "extract/video/picture.h"

namespace framewise {

/// Pictures are shrunk until the subject is this many pixels tall, so that every window below is a part of a body.
constexpr double kWorkingHeight = 128;

/// Less of a subject than this, in the video's pixels a side, has no pose to read.
constexpr double kSmallestSubject = 8;

constexpr int kBrightnessBins = 8;
constexpr int kChromaBins = 32;
constexpr int kColourBins = kBrightnessBins * kChromaBins * kChromaBins;

/// One frame, made ready for following a subject. All but `detail` are at half the working size.
struct WorkingFrame {
    WorkingFrame() = default;
    explicit WorkingFrame(const Picture& picture);

    cv::Mat detail;  ///< The brightness, near the working size: only the part round the subject is ever fitted.
    cv::Mat y;
    cv::Mat u;
    cv::Mat v;
    cv::Mat colours;  ///< Each pixel's colour bin, as 16 bits.
};

/// How many pixels fall in each colour bin.
using ColourHistogram = std::vector<float>;

[[nodiscard]] ColourHistogram colour_histogram(const cv::Mat& colours);
/// Each pixel counts for its 8-bit weight over 255.
[[nodiscard]] ColourHistogram colour_histogram(const cv::Mat& colours, const cv::Mat& weights);

/// For each pixel of the area, the largest change in any of the three planes.
[[nodiscard]] cv::Mat colour_change(const WorkingFrame& a, const WorkingFrame& b, cv::Rect area);

}  // namespace framewise
