#pragma once

#include <optional>

#include "core/clip.h"

namespace framewise {

struct RootMotion {
    double ground = 0;  ///< The level distance between the root's ends.
    double speed = 0;   ///< That, over the take's length.
    double rise = 0;
    bool in_place = false;
    /// These three are empty where the file holds only the ends.
    std::optional<double> path_length{};  ///< Level, along the path.
    std::optional<double> turn{};         ///< Radians to the left.
    std::optional<double> apex{};         ///< The greatest height above the start.
    /// For a take in place only: how fast its planted feet say it goes. A cross-check that feeds no field.
    std::optional<double> foot_speed{};
};

[[nodiscard]] RootMotion measure_root_motion(const RootTrack& track);

/// Whether the skeleton is of a size that no playable body has, which means that its unit is wrong.
[[nodiscard]] bool has_suspect_size(const RootTrack& track);

}  // namespace framewise
