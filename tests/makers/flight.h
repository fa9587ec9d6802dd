// A camera that follows a body through a world of known points, seen as exact tracks with a little noise.
#pragma once

#include <functional>

#include "core/signals/body_path.h"
#include "extract/camera/tracks.h"
#include "measure/motion/placement.h"

namespace framewise {

using Route = std::function<Vec3(double seconds)>;

/// 60 points a second, each off by up to `noise` metres.
[[nodiscard]] BodyPath path_along(const Route& route, double seconds, double noise = 0.01);

struct Flight {
    CameraPath camera;
    Tracks tracks;
    SubjectView view;  ///< Of a body 1.6 m tall, with no surface set.

    /// Eight of the world's points that are well spread over that frame.
    [[nodiscard]] std::vector<Landmark> landmarks_on(int frame) const;

    std::vector<Vec3> points;
};

/// The ground is at 0. The camera turns round the body by `orbit` radians a second, and has 50 degrees of view.
[[nodiscard]] Flight follow(const Route& route, double seconds, double orbit);

}  // namespace framewise
