// What a pass over a recording keeps for the motion pass and the meter.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/signals/camera.h"
#include "core/signals/motion_series.h"

namespace framewise {

/// Where the subject is on one frame, in the picture's pixels.
struct Outline {
    bool seen = false;
    Pixel chest{};  ///< The middle of its upper half.
    double middle = 0;
    double bottom = 0;
    std::optional<Pixel> flow{};  ///< How far its head and chest moved since the frame before: precise, but it drifts.
    double top = 0;
};

struct MeterMark {
    Mark mark;
    double full = 100;
    std::optional<double> fill{};  ///< Its share on the marked frame. It is taken as full if none is given.
};

struct MeterFrame {
    std::optional<float> fill{};  ///< From 0 to 1. Empty where the meter is hidden, or cannot be read.
    Pixel shift{};                ///< From where it was marked.
};

struct MeterSeries {
    std::string failure{};  ///< Why no meter was found in the box, or how it contradicts its mark.
    std::vector<MeterFrame> frames{};
    double length = 0;        ///< In pixels, from empty to full.
    double length_error = 0;  ///< One standard deviation.
};

}  // namespace framewise
