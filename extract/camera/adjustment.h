// Refines the camera, the corners and the field of view together, on a frame every tenth of a second and on each
// marked one. The frames between follow.
#pragma once

#include "extract/camera/odometry.h"

namespace framewise {

/// What is assumed where the marks do not say: a value, and one standard deviation.
struct Belief {
    double value = 0;
    double doubt = 0;
    bool is_held = false;  ///< The footage cannot tell, so its noise must not move it. The alternatives still differ.
};

struct Adjustment {
    double mark_error = 1;
    std::optional<Belief> log_focal{};
    /// Of the camera on the first landmark's frame.
    std::optional<Belief> yaw{};
    std::optional<Belief> pitch{};
    int alternatives = 0;
};

/// Gives the path, its errors, and the alternatives: each from marks and beliefs that are off by a draw of their own
/// errors.
[[nodiscard]] CameraSolve adjust(const Tracks& tracks, const KnownWorld& world, const Odometry& start,
                                 const Adjustment& settings);

}  // namespace framewise
