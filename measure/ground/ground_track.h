// Follows the ground under the body through a reconstruction that has been stood on it.
#pragma once

#include "measure/ground/ground_plane.h"
#include "measure/motion/placement.h"

namespace framewise {

/// A height is the body's own, and a sigma is one standard deviation.
struct GroundTrackOptions {
    /// Seconds between fits. The frames between are interpolated.
    double fit_seconds = 0.1;
    /// Heights: the sigma of a point's weight about the feet, on the level.
    double vote_reach = 1.2;
    /// Heights beyond which a point does not vote.
    double most_reach = 4;
    /// Seconds before or after a frame in which a point must have been seen. The solve drifts in longer.
    double vote_seconds = 1.5;
    /// The votes that are used, nearest the feet first. Their cost is their square.
    size_t most_votes = 100;
    /// Points that the ground needs. Any three lie on a plane.
    int least_inliers = 6;
    /// The most sigma of its height, as a share of the camera's.
    double most_height_sigma = 0.03;
    /// The share of the votes' weight that must be on it. A level strip across a steep slope has less.
    double least_support = 0.4;
    /// Heights between two fits, beyond which there is a ledge between them.
    double most_step = 0.2;
    GroundPlaneOptions plane{};
};

/// The height of the ground under the body on each frame that shows any. `body` need only be roughly placed.
[[nodiscard]] std::vector<std::optional<double>> track_ground(const Reconstruction& scene,
                                                              const std::vector<double>& seconds, const Placement& body,
                                                              const GroundTrackOptions& options = {});

}  // namespace framewise
