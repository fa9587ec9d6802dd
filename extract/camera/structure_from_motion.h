// Structure from motion: the camera's path and the places of the tracked corners, from the tracks alone. Each frame's
// pose is fitted to the corners mapped so far, and the latest keyframes are bundle-adjusted as it goes. Nothing is
// assumed of the world's shape, so a wall or a drop does not mislead it.
#pragma once

#include "core/signals/reconstruction.h"
#include "extract/camera/corner_map.h"

namespace framewise {

/// Pixels are those of a 720-line picture. Lengths are in the solve's own unit, which starts near a metre.
struct StructureOptions {
    /// Radians: the pitch that the first frame is taken to have. A following camera looks down a little.
    double usual_pitch = -0.25;
    /// The first corners are guessed to lie on ground this far under the camera,
    double usual_camera_height = 2.5;
    /// but no further off than this.
    double furthest_guess = 40;
    /// Seconds between keyframes. Closer ones cost time, and add little baseline.
    double keyframe_seconds = 0.095;
    /// Pixels that the corners must have moved for a keyframe. A still camera needs none.
    double least_keyframe_pixels = 1.5;
    /// Pixels that they may move before one is due early, so that short tracks span two.
    double most_keyframe_pixels = 50;
    /// The quantile of the corners' moves that is held against those two. The sky's and the HUD's are less.
    double move_quantile = 0.75;
    /// Keyframes between adjustments of the latest ones.
    size_t keyframes_per_adjustment = 3;
    /// How many of the latest are adjusted.
    size_t local_keyframes = 9;
    /// Until there are this many, all are adjusted, since the first depths are only guesses.
    size_t starting_keyframes = 16;
    /// Solver iterations for each of those adjustments.
    int local_iterations = 3;
    /// Each time that this many keyframes are new, they are adjusted together, with the last few before them.
    size_t wide_keyframes = 80;
    /// Solver iterations for that.
    int wide_iterations = 12;
    /// Pixels. An observation with a larger error is an outlier.
    double most_reprojection_error = 3;
    /// Inliers that a frame's pose needs. With fewer, the camera is lost.
    size_t least_inliers = 10;
    /// It is also lost if under one observation in this many is an inlier, as after a cut.
    size_t observations_per_inlier = 4;
    /// A corner is a point of the scene once the sigma of its depth is under this share of it.
    double most_depth_error = 0.03;
    CornerMapOptions map{};
};

/// Solves frames `first` to `last`, or those of them that join up with frame `marked` with no cut between. A focal
/// length that is `Shared` is searched for from that of `lens`. One that `Zooms` has that on the first frame.
[[nodiscard]] Reconstruction reconstruct(const Tracks& tracks, const Lens& lens, FocalFreedom freedom, int first,
                                         int marked, int last, const StructureOptions& options = {});

}  // namespace framewise
