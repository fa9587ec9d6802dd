// Carries the camera from the marked frames through the rest. A corner takes its distance from the scene or the ground
// where it seems to lie on that, and otherwise from how it moves.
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
    /// be lower or higher, unless it is all that there is to go by.
    bool trusts_the_surface = true;
};

struct Odometry {
    CameraPath path;
    std::vector<float> errors;  ///< As a solve's.
    /// For each track, its inverse distance from the camera on its first frame that has a pose. Empty if it is of no
    /// use.
    std::vector<std::optional<double>> nearness;
    double on_the_surface = 0;  ///< How many sights lay where the surface puts them, each counted by how nearly.
};

/// `marked` are the poses that the marks gave. Only frames from `first` to `last` are solved.
[[nodiscard]] Odometry carry_camera(const Tracks& tracks, const KnownWorld& world, const Lens& lens,
                                    const std::map<int, Pose>& marked, int first, int last);

/// `a` moved by that share of the way from `from` to `to`, the short way round.
[[nodiscard]] Pose shifted(const Pose& a, const Pose& from, const Pose& to, double share);

}  // namespace framewise
