#include "extract/subject/working_frame.h"

#include <algorithm>
#include <array>
#include <span>

#include <opencv2/core.hpp>

namespace framewise {

WorkingFrame::WorkingFrame(const Picture& picture)
    : detail(picture.y),
      y(resized(picture.y, picture.u.size())),
      u(picture.u),
      v(picture.v),
      colours(y.size(), CV_16U) {
    // Grey is put in the middle of a bin: on a boundary, noise would split it over four.
    const auto chroma_bin = [](uchar value) { return ((value + 4) >> 3) & (kChromaBins - 1); };
    const int columns = y.cols;
    for (int row = 0; row < y.rows; ++row) {
        const uchar* ys = y.ptr(row);
        const uchar* us = u.ptr(row);
        const uchar* vs = v.ptr(row);
        auto* bins = colours.ptr<ushort>(row);
        for (int x = 0; x < columns; ++x) {
            bins[x] =
                static_cast<ushort>(((ys[x] >> 5) * kChromaBins + chroma_bin(us[x])) * kChromaBins + chroma_bin(vs[x]));
        }
    }
}

ColourHistogram colour_histogram(const cv::Mat& colours) {
    std::vector<int> counts(kColourBins);
    // Neighbouring pixels share a bin, so each increment would wait for the last. Four distant rows at a time do not.
    const int band = colours.rows / 4;
    for (int row = 0; row < band; ++row) {
        const std::array rows{colours.ptr<ushort>(row), colours.ptr<ushort>(row + band),
                              colours.ptr<ushort>(row + 2 * band), colours.ptr<ushort>(row + 3 * band)};
        for (int x = 0, columns = colours.cols; x < columns; ++x) {
            for (const ushort* bins : rows) ++counts[bins[x]];
        }
    }
    for (int row = 4 * band; row < colours.rows; ++row) {
        for (const ushort bin : std::span(colours.ptr<ushort>(row), static_cast<size_t>(colours.cols))) ++counts[bin];
    }
    ColourHistogram result(kColourBins);
    std::ranges::transform(counts, result.begin(), [](int count) { return static_cast<float>(count); });
    return result;
}

ColourHistogram colour_histogram(const cv::Mat& colours, const cv::Mat& weights) {
    ColourHistogram counts(kColourBins);
    for (int row = 0; row < colours.rows; ++row) {
        const auto* bins = colours.ptr<ushort>(row);
        const uchar* weight = weights.ptr(row);
        for (int x = 0; x < colours.cols; ++x) counts[bins[x]] += static_cast<float>(weight[x]) * (1.0F / 255);
    }
    return counts;
}

cv::Mat colour_change(const WorkingFrame& a, const WorkingFrame& b, cv::Rect area) {
    cv::Mat change;
    cv::Mat plane;
    cv::absdiff(a.y(area), b.y(area), change);
    for (const auto chroma : {&WorkingFrame::u, &WorkingFrame::v}) {
        cv::absdiff((a.*chroma)(area), (b.*chroma)(area), plane);
        cv::max(change, plane, change);
    }
    return change;
}

}  // namespace framewise
