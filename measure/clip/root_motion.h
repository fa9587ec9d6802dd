#pragma once

#include <optional>

#include "core/signals/clip.h"

namespace framewise {

/// The root moves within one frame as it does nowhere else: a rest pose, a loop's return, or two clips joined.
struct RootLeap {
    double seconds = 0;
    double distance = 0;
};

/// Lengths are shares of the body's size, which is the diagonal of the box round its joints.
struct RootMotionOptions {
    double usual_body_size = 1.8;  ///< Metres, for a clip with no skeleton.
    /// Even a creeping cycle covers more. Hips in a cycle that is made in place can end this far from their start.
    double least_stride = 0.15;
    double most_drift_per_second = 0.4;
    /// Planted feet that slide this many times faster than the root goes belong to a cycle in place.
    double least_treadmill_ratio = 2;
    double leap_seconds = 0.05;   ///< A frame, at the slowest usual rate.
    double least_leap_ratio = 3;  ///< To the furthest that the root goes in that time elsewhere.
    /// The path over the line between its ends. Swaying hips add a few per cent.
    double most_winding = 1.25;
    /// Radians. A body that turns more than this, on a path longer by `most_winding_in_a_turn`, goes round a bend.
    double most_straight_turn = 0.5;
    double most_winding_in_a_turn = 1.02;
};

struct RootMotion {
    double ground = 0;  ///< The level distance between the root's ends.
    double speed = 0;   ///< That, over the clip's length.
    double rise = 0;
    bool in_place = false;
    /// These three are empty where the file holds only the ends.
    std::optional<double> path_length{};  ///< Level, along the path.
    std::optional<double> turn{};         ///< Radians to the left.
    std::optional<double> apex{};         ///< The greatest height above the start.
    /// For a clip in place or adrift only: how fast its planted feet say it goes. A cross-check that feeds no field.
    std::optional<double> foot_speed{};
    /// The root ends past `kInPlaceDistance`, but by sway or drift: it does not travel over the ground, or upwards.
    bool level_is_drift = false;
    bool rise_is_drift = false;
    bool is_winding = false;  ///< The line between the ends is well short of the path, so `speed` is too.
    std::optional<RootLeap> leap{};
};

[[nodiscard]] RootMotion measure_root_motion(const RootTrack& track, const RootMotionOptions& options = {});

/// Whether the skeleton is of a size that no playable body has, which means that its unit is wrong.
[[nodiscard]] bool has_suspect_size(const RootTrack& track);

}  // namespace framewise
