#pragma once

#include <vector>

#include "core/signals/camera.h"

namespace framewise {

/// One point of the picture, followed over frames that come one after another.
struct Track {
    int first = 0;
    std::vector<std::array<float, 2>> places{};
    int landmark = -1;  ///< Which mark it started on, if any.

    [[nodiscard]] int last() const { return first + static_cast<int>(places.size()) - 1; }
    [[nodiscard]] Pixel at(int frame) const {
        const auto [x, y] = places[static_cast<size_t>(frame - first)];
        return {x, y};
    }
};

struct Tracks {
    std::vector<Track> all;
    Pixel centre;
    /// The size of a pixel of a 720-line picture in this one's, which is what errors in pixels are measured against.
    double unit = 1;
    std::vector<double> seconds;  ///< Of each frame.

    [[nodiscard]] int frames() const { return static_cast<int>(seconds.size()); }
    /// For each frame, the tracks that are on it.
    [[nodiscard]] std::vector<std::vector<size_t>> by_frame() const;
};

/// Drops the tracks that stood still in the picture while the rest moved: the HUD.
void drop_overlays(Tracks& tracks);

}  // namespace framewise
