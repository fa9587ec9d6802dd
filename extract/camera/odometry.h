// Visual odometry: tracks the camera from the marked frames through the rest, one frame at a time. A corner takes its
// depth from the scene or the ground where it seems to lie on that, and otherwise from its parallax.
#pragma once

#include <map>

#include "core/signals/surface.h"
#include "extract/camera/pose_fit.h"
#include "extract/camera/tracks.h"

namespace framewise {

/// All that is known of the world apart from the picture.
struct KnownWorld {
    const Surface* surface = nullptr;
    std::optional<double> water_level{};
    std::vector<LandmarkFit> landmarks{};
    /// A scene's surface gives a corner its distance. A level gives only a first guess, since the ground in view may
    /// be lower or higher.
    bool trusts_the_surface = true;
};

struct Odometry {
    CameraPath path;
    std::vector<float> errors;  ///< Each frame's median reprojection error, in pixels.
    /// For each track, its inverse depth on its first frame that has a pose. Empty for one that was rejected.
    std::vector<std::optional<double>> inverse_depth;
};

/// Pixels are those of a 720-line picture. A sigma is one standard deviation.
struct OdometryOptions {
    /// Pixels: the error of one observation of a tracked corner.
    double corner_sigma = 0.6;
    /// Pixels. An observation with more, five sigmas, is an outlier.
    double most_reprojection_error = 3;
    /// Inliers that a frame's pose needs. With fewer, the camera is lost.
    size_t least_inliers = 10;
    /// It is also lost if under one observation in this many is an inlier, as after a cut.
    size_t observations_per_inlier = 4;
    /// Of a landmark's inverse depth, as a share of it. Its position is given.
    double landmark_sigma = 0.005;
    /// The same for a corner on a trusted surface.
    double surface_sigma = 0.02;
    /// The same on a ground level, which is only a guess at the ground in view.
    double level_sigma = 0.1;
    /// 1/m: the start for a corner that nothing is known of, 25 m off.
    double usual_inverse_depth = 0.04;
    /// 1/m: its sigma, which allows anything from a few metres to the sky.
    double free_sigma = 0.1;
    /// Metres. A nearer hit counts as this, which keeps the inverse depth finite.
    double least_depth = 0.1;
    /// A camera under this share of its starting height has left the ground level behind, as off a ledge.
    double off_level_height_share = 0.85;
    /// The last step is extrapolated by at most this many times across a gap in the timestamps.
    double most_extrapolation = 8.0;
    PoseFitOptions pose_fit{};
};

/// `marked` are the poses that the marks gave. Only frames from `first` to `last` are solved.
[[nodiscard]] Odometry track_camera(const Tracks& tracks, const KnownWorld& world, const Lens& lens,
                                    const std::map<int, Pose>& marked, int first, int last,
                                    const OdometryOptions& options = {});

/// `a`, moved by that share of the change from `from` to `to`. The yaw turns the short way round.
[[nodiscard]] Pose shifted(const Pose& a, const Pose& from, const Pose& to, double share);

}  // namespace framewise
