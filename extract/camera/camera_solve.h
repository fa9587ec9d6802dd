#pragma once

#include "core/signals/camera.h"
#include "core/signals/surface.h"
#include "extract/camera/ground_parallax.h"
#include "extract/camera/tracks.h"

namespace framewise {

/// What the user knows of the world that a recording shows.
struct WorldMarks {
    std::vector<Landmark> landmarks{};
    std::optional<KnownLength> known_length{};  ///< Used only where there are no landmarks.
    std::optional<double> vertical_degrees{};
    const Surface* surface = nullptr;
    std::optional<double> water_level{};
    std::optional<Footing> footing{};
};

/// The camera from frame `first` to frame `last`. With a known length, the ground is at the height of the surface.
[[nodiscard]] CameraSolve solve_camera(Tracks tracks, const WorldMarks& marks, int first, int last);

}  // namespace framewise
