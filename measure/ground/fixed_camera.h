// The pitch of a camera that stays in one place, and so shows no ground by parallax. At a wrong pitch, a body that goes
// nearer or further over flat ground seems to change its height, and its speed.
#pragma once

#include <functional>

#include "measure/ground/standing.h"
#include "measure/motion/placement.h"

namespace framewise {

/// A sigma is one standard deviation.
struct FixedCameraOptions {
    /// Radians: the prior on the pitch. A game's camera looks down a little.
    double usual_pitch = -0.25;
    /// Its sigma: wide enough for a level camera and for a steep one.
    double pitch_sigma = 0.15;
    /// Pitches tried either side of the prior's, over three sigmas.
    int steps = 30;
    /// The sigma of the share by which the body's height seems to change over a steady gait, at the right pitch. It is
    /// large, because the body is seen from another side at each end.
    double height_sigma = 0.12;
    /// The same for its speed.
    double speed_sigma = 0.03;
    /// The chance that the gait's speed does change, so that it says nothing.
    double unsteady_chance = 0.03;
    /// One part in this many is left out at each end of the gait.
    int parts_per_rim = 16;
    /// Seconds. A shorter gait has too few strides to show a trend.
    double least_seconds = 1;
};

/// `camera_at` stands the camera at a pitch, if it can. `turns` is what the camera's own turns say of that.
[[nodiscard]] CameraStand fixed_standing(const SubjectView& view,
                                         const std::function<std::optional<CameraPath>(double pitch)>& camera_at,
                                         const CameraStand& turns, const FixedCameraOptions& options = {});

}  // namespace framewise
