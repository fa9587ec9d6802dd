// What the user knows of the world that a recording shows. It gives the camera solve its origin and its scale.
#pragma once

#include "core/signals/camera.h"
#include "core/signals/surface.h"
#include "extract/camera/ground_parallax.h"

namespace framewise {

struct WorldMarks {
    std::vector<Landmark> landmarks{};
    std::optional<double> vertical_degrees{};
    const Surface* surface = nullptr;
    std::optional<double> water_level{};
    std::optional<Stance> footing{};
};

}  // namespace framewise
