// What the adjustment makes small, each in units of its own noise and written for Ceres to differentiate.
#pragma once

#include "extract/camera/adjustment.h"

namespace framewise {

using PoseBlock = std::array<double, 6>;   // Place, then yaw, pitch and roll.
using PointBlock = std::array<double, 3>;  // Two offsets across its first ray, and its nearness.

inline Pose pose_of(const PoseBlock& block) {
    return {{block[0], block[1], block[2]}, block[3], block[4], block[5]};
}

/// The fixed frame that a corner's three numbers are in.
struct RayFrame {
    Vec3 origin;
    Vec3 along;
    Vec3 side;
    Vec3 up;

    /// The ray's direction once it is moved that far to the side and up.
    [[nodiscard]] Vec3 shifted(double by_side, double by_up) const { return along + side * by_side + up * by_up; }

    static RayFrame of(const Pose& pose, const Lens& lens, Pixel pixel) {
        const Vec3 along = lens.ray(pose, pixel);
        return {pose.position, along, (lens.ray(pose, {pixel.x + 1, pixel.y}) - along) * lens.focal,
                (lens.ray(pose, {pixel.x, pixel.y + 1}) - along) * lens.focal};
    }

    template <typename T>
    [[nodiscard]] T component(double Vec3::* axis, const T* point) const {
        return along.*axis + side.*axis * point[0] + up.*axis * point[1];
    }
};

template <typename T>
void write_miss(const T* pose, const T& log_focal, const std::array<T, 3>& towards, Pixel off_centre, double noise,
                T* miss) {
    using std::exp;
    const std::array<T, 3> own = camera_from_world(pose + 3, towards);
    const T zoom = exp(log_focal) / (own[2] < -1e-3 ? -own[2] : T(1e-3));
    miss[0] = (zoom * own[0] - off_centre.x) / noise;
    miss[1] = (-zoom * own[1] - off_centre.y) / noise;
}

struct CornerMiss {
    const RayFrame* frame;
    Pixel off_centre;
    double noise;

    template <typename T>
    bool operator()(const T* pose, const T* point, const T* log_focal, T* miss) const {
        const auto towards = [&](double Vec3::* axis, int i) {
            return frame->component(axis, point) + point[2] * (frame->origin.*axis - pose[i]);
        };
        write_miss(pose, *log_focal, {towards(&Vec3::x, 0), towards(&Vec3::y, 1), towards(&Vec3::z, 2)}, off_centre,
                   noise, miss);
        return true;
    }
};

struct MarkMiss {
    Vec3 world;
    const Pixel* off_centre;
    double noise;

    template <typename T>
    bool operator()(const T* pose, const T* log_focal, T* miss) const {
        write_miss(pose, *log_focal, {world.x - pose[0], world.y - pose[1], world.z - pose[2]}, *off_centre, noise,
                   miss);
        return true;
    }
};

struct OffThePlane {
    static constexpr double kSurfaceDoubt = 0.015;  // As a share of its distance.
    const RayFrame* frame;
    SurfaceHit plane;

    template <typename T>
    bool operator()(const T* point, T* miss) const {
        const Vec3 n = plane.normal;
        const T facing = n.x * frame->component(&Vec3::x, point) + n.y * frame->component(&Vec3::y, point) +
                         n.z * frame->component(&Vec3::z, point);
        miss[0] = (point[2] * dot(n, plane.point - frame->origin) - facing) / (kSurfaceDoubt * dot(n, frame->along));
        return true;
    }
};

struct OffTheBelief {
    static constexpr double kHeld = 1e-4;
    const Belief* belief;
    int index;

    template <typename T>
    bool operator()(const T* block, T* miss) const {
        miss[0] = (block[index] - belief->value) / (belief->is_held ? kHeld : belief->doubt);
        return true;
    }
};

}  // namespace framewise
