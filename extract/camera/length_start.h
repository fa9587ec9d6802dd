// Starts the camera solve where there are no landmarks. The two ends of a known length become landmarks on flat
// ground. That leaves the camera's pitch and field of view open, so a grid of them is tried, and the one that best
// explains the ground's motion is kept. Wide priors cover what the footage cannot show.
#pragma once

#include "extract/camera/bundle_adjustment.h"
#include "extract/camera/marked_frames.h"
#include "extract/camera/world_marks.h"

namespace framewise {

/// A sigma is one standard deviation.
struct LengthStartOptions {
    /// Degrees: the prior's vertical field of view, usual for a third-person game.
    double usual_degrees = 58;
    /// Narrower and wider ones, tried where the footage can tell them apart.
    std::array<double, 2> other_degrees{45, 72};
    /// Of the focal length's logarithm: from 37 to 85 degrees, 19 times in 20.
    double log_focal_sigma = 0.25;
    /// Radians: the prior's pitch. A following camera looks down a little.
    double usual_pitch = -0.25;
    /// Radians: wide enough for a level camera and for a steep one.
    double pitch_sigma = 0.15;
    /// Radians. An upright length leaves the world free to turn about it, so the yaw is pinned.
    double yaw_sigma = 0.001;
    /// Pixels of a 720-line picture. A head or a foot is less sharp than a corner.
    double click_sigma = 2.5;
    /// Frames after the marked one, and half as many before, that each trial runs over: a few seconds of travel.
    int frames_tried = 240;
    /// Radians between the pitches tried: near enough for odometry to hold on one of them.
    double pitch_step = 0.06;
    /// How many are tried, from level downwards.
    int pitch_steps = 12;
    /// The best is refined by halving, until the step is this many times smaller.
    double pitch_refinement = 10;
    /// How dearly a trial pays for each metre that its camera climbs in a metre of travel. The ground is flat.
    double cost_of_climbing = 10;
    /// Metres. Shorter travel counts as this, so that a camera's bob is no climb.
    double least_travel = 3.0;
    /// Radians that the camera must turn for the footage to show its focal length.
    double least_turn = 0.12;
    /// Metres that it must rise to do the same, as in a jump.
    double least_rise = 0.5;
    /// Metres of travel in which a wrong pitch may fake a metre of that rise.
    double run_per_false_rise = 10;
    /// Pixels of a 720-line picture that a track must move. A still camera's shake is less.
    double moved_pixels = 15;
    /// The camera moves if over one track in this many does. Fewer may be leaves or passers-by.
    size_t tracks_per_moved = 5;
    /// The sine of the angle below the horizon that a ray needs to meet the ground at a usable distance.
    double least_descent = 0.01;
};

/// Also sets the priors in `setup`.
[[nodiscard]] MarkedFrames start_from_length(const Tracks& tracks, const WorldMarks& marks, int last,
                                             BundleSetup& setup, const OdometryOptions& odometry,
                                             const LengthStartOptions& options = {});

}  // namespace framewise
