// Finds the ground among the points of a reconstruction: the plane that most of those near the feet lie on.
#pragma once

#include <span>

#include "core/signals/reconstruction.h"

namespace framewise {

/// A point that may be on the ground, from the camera, with Y up. Its weight is less the further it is from the feet.
struct GroundVote {
    Vec3 offset;
    double weight = 0;
    bool may_hide = false;  ///< It is lower in the picture than the feet, where little but the ground can be.
};

/// Heights are from the camera, so a plane under it has a negative one.
struct GroundPlane {
    Vec3 point;
    double rise_x = 0;  ///< For each unit along X, and along Z.
    double rise_z = 0;
    double support = 0;  ///< The weight of the votes on it, less that of those which hide it.
    int inliers = 0;
    double height_sigma = 0;  ///< One standard deviation of its height at `point`, as a share of the camera's.
    double rise_z_sigma = 0;

    [[nodiscard]] double height_at(Vec3 place) const {
        return point.y + rise_x * (place.x - point.x) + rise_z * (place.z - point.z);
    }
};

/// A share is of the camera's height over the plane, which is also a share of a point's distance along its ray.
struct GroundPlaneOptions {
    /// The share by which a point on the ground may be off it: its depth's error, and short grass.
    double tolerance = 0.02;
    /// A point that is over the plane by this share hides it. Lower ground, seen past a ledge, has many such.
    double hiding_share = 0.2;
    /// How many votes for a plane one such point cancels.
    double cost_of_hiding = 4;
    /// One standard deviation of the ground's slope, before any point is seen.
    double slope_sigma = 0.05;
    /// Rounds of reweighting, each of which lets the plane tilt further.
    int rounds = 8;
};

/// The level plane with the most support. It has none if there are no votes under the camera.
[[nodiscard]] GroundPlane level_ground(std::span<const GroundVote> votes, const GroundPlaneOptions& options = {});

/// The same plane, tilted to fit by robust least squares, and described at the level place of `feet`.
[[nodiscard]] GroundPlane tilted_ground(GroundPlane plane, Vec3 feet, std::span<const GroundVote> votes,
                                        const GroundPlaneOptions& options = {});

}  // namespace framewise
