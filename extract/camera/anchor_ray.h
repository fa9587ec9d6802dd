// The parameters of a bundle adjustment. A corner is held by its inverse depth along the ray on which it was first
// seen, so that it may be as far off as the sky.
#pragma once

#include "core/signals/camera.h"

namespace framewise {

using PoseBlock = std::array<double, 6>;   // Position, then yaw, pitch and roll.
using PointBlock = std::array<double, 3>;  // Two offsets across its first ray, and its inverse depth.

inline PoseBlock block_of(const Pose& pose) {
    return {pose.position.x, pose.position.y, pose.position.z, pose.yaw, pose.pitch, pose.roll};
}

inline Pose pose_of(const PoseBlock& block) {
    return {{block[0], block[1], block[2]}, block[3], block[4], block[5]};
}

/// The ray on which a corner was first seen, and two axes across it. A `PointBlock` is in these coordinates.
struct AnchorRay {
    Vec3 origin;
    Vec3 along;
    Vec3 side;
    Vec3 up;

    /// The ray's direction once it is moved that far to the side and up.
    [[nodiscard]] Vec3 shifted(double by_side, double by_up) const { return along + side * by_side + up * by_up; }

    static AnchorRay of(const Pose& pose, const Lens& lens, Pixel pixel) {
        const Vec3 along = lens.ray(pose, pixel);
        return {pose.position, along, (lens.ray(pose, {pixel.x + 1, pixel.y}) - along) * lens.focal,
                (lens.ray(pose, {pixel.x, pixel.y + 1}) - along) * lens.focal};
    }

    template <typename T>
    [[nodiscard]] T component(double Vec3::* axis, const T* point) const {
        return along.*axis + side.*axis * point[0] + up.*axis * point[1];
    }
};

}  // namespace framewise
