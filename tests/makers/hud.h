// A HUD over the rendered fight, with known turns: see-through icons that fade, and a key that lights.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include <opencv2/core/mat.hpp>

namespace framewise {

/// From the first changed tick to the first tick that changes back.
using Spans = std::vector<std::pair<int, int>>;

struct Hud {
    Spans busy{};   ///< The icons fade out, and in again, over `fade` ticks.
    Spans press{};  ///< A key is filled with yellow.
    Spans stun{};   ///< A star is shown.
    int fade = 4;
    /// The share of an arc that wanders, hides when full, and is red under a quarter. It replaces the rest.
    std::function<double(int tick)> meter{};
};

constexpr const char* kHudCues = R"("cues": {"busy": {"box": [380, 60, 84, 40], "active": "dim"},
    "press": {"box": [22, 202, 28, 28], "active": "bright"}, "stun": {"box": [230, 32, 24, 24], "active": "bright"}})";

void draw_hud(cv::Mat& picture, const Hud& hud, int tick);

}  // namespace framewise
