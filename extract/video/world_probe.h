// The probe for the whole picture. How much each frame differs from the last shows repeated frames, stalls and cuts.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/signals/motion_series.h"

namespace framewise {

/// Levels are of 255.
struct WorldProbeOptions {
    /// Levels by which a spot must change. Compression changes a still one by less.
    double least_change = 20;
    /// Levels. A block whose standard deviation is less, as in a white flash, has nothing to match.
    double blank = 2;
};

/// Measures how each whole picture differs from the one before.
class WorldProbe {
public:
    static constexpr int kCellSide = 16;
    /// What every picture is shrunk to.
    static cv::Size size() { return cv::Size(kWorldColumns, kWorldRows) * kCellSide; }

    explicit WorldProbe(bool measures_unlikeness, const WorldProbeOptions& options = {});

    /// `stage` is the part of the picture where the action is, in shares of its width and height.
    WorldChange watch(const cv::Mat& brightness, cv::Rect2d stage, double seconds);

private:
    bool measures_unlikeness_;
    cv::Mat before_;
    cv::Mat shapes_before_;
    WorldProbeOptions options_;
};

}  // namespace framewise
