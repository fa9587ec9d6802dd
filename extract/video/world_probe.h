#pragma once

#include <opencv2/core/mat.hpp>

#include "core/signals/motion_series.h"

namespace framewise {

/// Measures how each whole picture differs from the one before.
class WorldProbe {
public:
    static constexpr int kCellSide = 16;
    /// What every picture is shrunk to.
    static cv::Size size() { return cv::Size(kWorldColumns, kWorldRows) * kCellSide; }

    explicit WorldProbe(bool measures_unlikeness) : measures_unlikeness_(measures_unlikeness) {}

    /// `stage` is the part of the picture where the action is, in shares of its width and height.
    WorldChange watch(const cv::Mat& brightness, cv::Rect2d stage, double seconds);

private:
    bool measures_unlikeness_;
    cv::Mat before_;
    cv::Mat shapes_before_;
};

}  // namespace framewise
