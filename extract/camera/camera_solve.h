// Finds where the camera was on every frame of a recording. The landmarks give its pose on the marked frames
// (resection), tracked corners give it on the rest (visual odometry), and a bundle adjustment refines the whole.
#pragma once

#include "core/signals/camera.h"
#include "core/signals/surface.h"
#include "extract/camera/bundle_adjustment.h"
#include "extract/camera/ground_parallax.h"
#include "extract/camera/lens_solve.h"
#include "extract/camera/marked_frames.h"
#include "extract/camera/tracks.h"
#include "extract/camera/world_marks.h"

namespace framewise {

/// Pixels are those of a 720-line picture.
struct CameraSolveOptions {
    /// Perturbed solves. A figure's spread over them is its uncertainty, and each costs a solver step.
    int alternatives = 6;
    /// One standard deviation of the logarithm of a focal length that the user gives: about its rounding.
    double given_log_focal_sigma = 0.001;
    /// Pixels off at which a landmark is a mis-click, on a frame with too few for a pose. Odometry drifts by less.
    double lone_outlier_pixels = 40;
    /// Pixels: a frame whose median error is more has no pose. A sound solve has about a fifth of that.
    double most_reprojection_error = 2.5;
    /// The scale's relative error for each metre travelled beyond the marked frames.
    double scale_drift = 0.0005;
    /// Pixels: a root mean square error of the landmarks above this means that no one camera fits them.
    double most_landmark_error = 5;
    OverlayOptions overlays{};
    ResectionOptions resection{};
    LensSolveOptions lens{};
    OdometryOptions odometry{};
    BundleAdjustmentOptions bundle_adjustment{};
    ParallaxOptions parallax{};
};

/// The camera from frame `first` to frame `last`.
[[nodiscard]] CameraSolve solve_camera(Tracks tracks, const WorldMarks& marks, int first, int last,
                                       const CameraSolveOptions& options = {});

}  // namespace framewise
