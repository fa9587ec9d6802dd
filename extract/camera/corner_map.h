// The keyframes and corners of a camera solve that has no landmarks, and their bundle adjustment. Only a window of
// keyframes is adjusted at once, so its time and memory do not depend on how many came before.
#pragma once

#include "extract/camera/anchor_ray.h"
#include "extract/camera/odometry.h"

namespace framewise {

struct MapKeyframe {
    int frame = 0;
    PoseBlock pose{};
    double log_focal = 0;
};

struct MappedCorner {
    AnchorRay ray{};
    PointBlock point{};
    double variance = 0;  ///< Of its inverse depth.
    double guess = 0;     ///< The inverse depth that it started with, which it keeps for as long as it has no parallax.
    bool is_started = false;
    bool is_outlier = false;

    [[nodiscard]] InverseDepthPoint as_point() const {
        return {ray.origin, ray.shifted(point[0], point[1]), point[2], variance};
    }
};

/// Pixels are those of a 720-line picture. A sigma is one standard deviation.
struct CornerMapOptions {
    /// Pixels: the error of one observation of a tracked corner.
    double corner_sigma = 0.5;
    /// Levels a pixel. A corner with this contrast has half the weight of a sharp one.
    double faint_contrast = 2;
    /// Pixels: a corner whose root mean square error is more is no fixed point of the world.
    double most_corner_error = 1.5;
    /// Observations of one corner in a problem. Eliminating a corner costs their square.
    int most_observations = 6;
    /// The sigma of a corner's inverse depth about its guess is this share of the guess,
    double guess_share = 1;
    /// and this much more, in units in which the ground is about a third.
    double guess_sigma = 0.1;
    /// Of the change in the focal length's logarithm from one keyframe to the next, where it may zoom. A larger change
    /// costs only its size, so that a lens may be steady and then change quickly.
    double zoom_step_sigma = 0.002;
    /// The relative fall in cost at which the solver stops. Less moves no figure.
    double function_tolerance = 1e-4;
};

/// What an adjustment may do to the focal length.
enum class FocalFreedom { Held, Shared, Zooms };

struct CornerMap {
    const Tracks* tracks = nullptr;
    std::vector<MapKeyframe> keyframes{};
    std::vector<MappedCorner> corners{};  ///< One for each track.
    CornerMapOptions options{};
    int longest_track = 0;  ///< Frames.

    /// From 0 to 1.
    [[nodiscard]] double weight_of(size_t corner) const {
        return 1 / (1 + std::pow(options.faint_contrast / std::max(tracks->all[corner].contrast, 0.1F), 2));
    }

    /// Refines the keyframes from `from` up to `to`, and the corners that they show. Earlier keyframes are held, and
    /// later ones are not used.
    void adjust(size_t from, size_t to, int iterations, FocalFreedom freedom = FocalFreedom::Held);
};

}  // namespace framewise
