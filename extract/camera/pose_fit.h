#pragma once

#include <vector>

#include "core/signals/camera.h"

namespace framewise {

/// A point of the world, known by a ray and its inverse distance along it, so that it may be as far as the sky.
struct RayPoint {
    Vec3 origin;
    Vec3 direction;
    double nearness = 0;
    double variance = 0;  ///< Of the nearness.
};

struct Sight {
    RayPoint point;
    Pixel pixel;
    double error = 0;  ///< Set by the fit: pixels, after the nearness has been given its due.
};

/// The pose near `guess` that best explains the sights, each within about `noise` pixels. Those far off have no say.
/// Each point's nearness and variance are updated by what this view adds.
[[nodiscard]] Pose fit_pose(const Pose& guess, const Lens& lens, double noise, std::vector<Sight>& sights);

}  // namespace framewise
