// The camera on one frame, from points whose places in the world are known: the perspective-n-point problem. A coarse
// grid of directions gives the start, and Levenberg-Marquardt refines it. The roll is taken as none.
#pragma once

#include <vector>

#include "core/signals/camera.h"

namespace framewise {

enum class Focal { Fixed, Free };

struct Resection {
    Pose pose{};
    double cost = INFINITY;  ///< The sum of the squared reprojection errors, in square pixels.
};

/// A free focal length starts from that of `lens`.
[[nodiscard]] Resection resect(const std::vector<const Landmark*>& marks, const Lens& lens, Focal focal);

/// The standard deviation of the camera's position for each pixel of error in a click, as a share of its distance from
/// the nearest landmark.
[[nodiscard]] double position_uncertainty(const std::vector<const Landmark*>& marks, const Lens& lens, const Pose& pose,
                                          Focal focal);

/// In pixels. It is very large for a landmark behind the camera.
[[nodiscard]] double reprojection_error(const Landmark& mark, const Lens& lens, const Pose& pose);

}  // namespace framewise
