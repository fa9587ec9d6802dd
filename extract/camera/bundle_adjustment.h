// Bundle adjustment: refines the camera's poses, the tracked corners and the field of view together, so that the
// reprojection error is least. Only keyframes are in the problem: one every tenth of a second, and each marked frame.
// The frames between them are fitted afterwards. A long recording is adjusted a window at a time, outwards from the
// first marks, so that the problem's size does not depend on its length.
#pragma once

#include "extract/camera/odometry.h"

namespace framewise {

/// A Gaussian prior on one parameter that the landmarks leave open.
struct Prior {
    double value = 0;
    double sigma = 0;
    bool is_fixed = false;  ///< The footage cannot show it, so it is held fixed. Perturbed solves still vary it.
};

/// What is known of this solve beside its tracks.
struct BundleSetup {
    double mark_error = 1;  ///< One standard deviation of a click, in pixels.
    std::optional<Prior> log_focal{};
    int first_marked = 0;  ///< The first frame whose landmarks give a pose.
    int alternatives = 0;  ///< How many perturbed solves to make.
};

/// Pixels are those of a 720-line picture. A sigma is one standard deviation.
struct BundleAdjustmentOptions {
    /// Seconds between keyframes. Closer ones cost time, and add little baseline.
    double keyframe_seconds = 0.1;
    /// A keyframe is due after this share of that time, so that a rounded timestamp does not put it off by a frame.
    double keyframe_due_share = 0.95;
    /// Seconds of a recording that are adjusted together. Its first window gives the field of view.
    double window_seconds = 8;
    /// Seconds of a solved window that the next one takes in, and holds still.
    double overlap_seconds = 1;
    /// Pixels: the error of one observation of a tracked corner.
    double corner_sigma = 0.7;
    /// A track's errors are one drift and not independent from frame to frame, so a landmark's residual is multiplied
    /// by this to hold its own against them.
    double landmark_weight = 3;
    /// Sigmas of a click beyond which a landmark's cost grows linearly, so that a poor click cannot bend the solve.
    double landmark_huber_sigmas = 4;
    /// Metres that the camera must move before parallax gives any depth.
    double least_baseline = 0.2;
    /// Observations of one corner in the problem. Eliminating a corner costs their square.
    size_t most_observations = 8;
    /// Observations that a frame between keyframes needs to be fitted. With fewer it is only interpolated.
    size_t least_observations = 15;
    /// Radians: the prior on roll. A game's camera hardly ever rolls.
    double roll_sigma = 0.001;
    /// Metres: the prior on a keyframe's position. It only keeps an unconstrained one in place.
    double position_sigma = 30;
    /// 1/m: with a corner's own inverse depth added, the base of the prior on it.
    double inverse_depth_sigma = 0.1;
    /// Times that base. The prior is loose, and only keeps a corner with no parallax in place.
    double inverse_depth_looseness = 4;
    /// Square metres of baseline that a corner's starting depth counts for, so that one seen from a single place keeps
    /// it.
    double triangulation_prior_weight = 1e-3;
    /// Metres within which marked frames are one viewpoint, and so give the camera's motion no scale.
    double same_place_metres = 1;
    /// Camera heights within which the ground is taken to be that under the subject.
    double near_ground_heights = 3;
    /// The share within which two corners agree on the scale.
    double same_scale_share = 0.04;
    /// Corners that must agree on a scale. Two may do so by chance.
    size_t least_scale_inliers = 3;
    /// The cosine between a ray and a surface's normal, under which the ray grazes it and gives no usable depth.
    double least_facing = 0.03;
    /// As a share of its distance: how far a corner that lies on the surface may be off it.
    double surface_sigma = 0.015;
    /// A corner within this share of its distance from a trusted surface is held to it.
    double scene_inlier_share = 0.15;
    /// The same for a ground level, which is tighter because the ground in view may be at another height.
    double level_inlier_share = 0.05;
    /// Rounds of triangulating and solving, where no surface gives the depths. Each brings in corners that were
    /// outliers.
    int triangulation_rounds = 3;
    /// Solver iterations in each of those rounds.
    int triangulation_iterations = 10;
    /// Solver iterations. The landmarks start it near the answer.
    int iterations = 12;
    /// Solver iterations for each perturbed solve. A pixel's change is nearly linear.
    int perturbed_iterations = 1;
    /// The relative fall in cost at which the solver stops. Less moves no figure.
    double function_tolerance = 1e-5;
};

/// Gives the camera's path and its reprojection errors. Each alternative is solved again with the landmarks and priors
/// perturbed by their own errors, so a figure's spread over the alternatives is its uncertainty.
[[nodiscard]] CameraSolve adjust_bundle(const Tracks& tracks, const KnownWorld& world, const Odometry& start,
                                        const BundleSetup& setup, const BundleAdjustmentOptions& options = {});

}  // namespace framewise
