// The camera's pose on one frame, from corners whose depths are roughly known. It is a robust least-squares fit of
// their reprojection errors, and runs on every frame.
#pragma once

#include <array>
#include <vector>

#include "core/signals/camera.h"

namespace framewise {

/// A point of the world, known by a ray and its inverse depth along it, so that it may be as far off as the sky.
struct InverseDepthPoint {
    Vec3 origin;
    Vec3 direction;
    double inverse_depth = 0;  ///< 1/m.
    double variance = 0;       ///< Of the inverse depth.
};

/// A point, and the pixel at which one frame shows it.
struct Observation {
    InverseDepthPoint point;
    Pixel pixel;
    double error = 0;  ///< Set by the fit: the reprojection error in pixels, less what the unsure depth explains.
};

/// A sigma is one standard deviation.
struct PoseFitOptions {
    /// Metres: the prior on the position, about the guess. It is loose, and matters only where corners are few.
    double position_sigma = 0.5;
    /// Radians: the same for yaw and pitch.
    double angle_sigma = 0.2;
    /// Radians: the prior on roll, about none. A game's camera hardly ever rolls.
    double roll_sigma = 0.002;
    /// The Cauchy loss's scale on each iteration, in sigmas of an observation. It starts wide, so that a sudden move of
    /// the camera does not make every observation an outlier.
    std::array<double, 7> loss_scales{60, 20, 8, 4, 2, 1.5, 1.5};
};

/// The pose near `guess` that best explains the observations, whose standard deviation is `sigma` pixels. Outliers get
/// next to no weight. Each point's inverse depth and variance are then updated by this view, as in a Kalman filter.
[[nodiscard]] Pose fit_pose(const Pose& guess, const Lens& lens, double sigma, std::vector<Observation>& observations,
                            const PoseFitOptions& options = {});

}  // namespace framewise
