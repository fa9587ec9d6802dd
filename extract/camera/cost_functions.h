// The cost functions of the bundle adjustment, written for Ceres to differentiate. Each residual is divided by its own
// standard deviation. A corner is held by its inverse depth along the ray on which it was first seen, so that it may
// be as far off as the sky.
#pragma once

#include "extract/camera/bundle_adjustment.h"

namespace framewise {

using PoseBlock = std::array<double, 6>;   // Position, then yaw, pitch and roll.
using PointBlock = std::array<double, 3>;  // Two offsets across its first ray, and its inverse depth.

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

/// The reprojection error of a point that lies in the direction `towards` from the camera.
template <typename T>
void write_reprojection_error(const T* pose, const T& log_focal, const std::array<T, 3>& towards, Pixel off_centre,
                              double sigma, T* residual) {
    using std::exp;
    constexpr double kLeastDepth = 1e-3;  // Keeps the residual finite for a point behind the camera.
    const std::array<T, 3> own = camera_from_world(pose + 3, towards);
    const T zoom = exp(log_focal) / (own[2] < -kLeastDepth ? -own[2] : T(kLeastDepth));
    residual[0] = (zoom * own[0] - off_centre.x) / sigma;
    residual[1] = (-zoom * own[1] - off_centre.y) / sigma;
}

struct CornerReprojectionError {
    const AnchorRay* frame;
    Pixel off_centre;
    double sigma;

    template <typename T>
    bool operator()(const T* pose, const T* point, const T* log_focal, T* residual) const {
        const auto towards = [&](double Vec3::* axis, int i) {
            return frame->component(axis, point) + point[2] * (frame->origin.*axis - pose[i]);
        };
        write_reprojection_error(pose, *log_focal, {towards(&Vec3::x, 0), towards(&Vec3::y, 1), towards(&Vec3::z, 2)},
                                 off_centre, sigma, residual);
        return true;
    }
};

struct LandmarkReprojectionError {
    Vec3 world;
    const Pixel* off_centre;
    double sigma;

    template <typename T>
    bool operator()(const T* pose, const T* log_focal, T* residual) const {
        write_reprojection_error(pose, *log_focal, {world.x - pose[0], world.y - pose[1], world.z - pose[2]},
                                 *off_centre, sigma, residual);
        return true;
    }
};

/// How far a corner is from a plane, along its ray.
struct PlaneDistanceError {
    const AnchorRay* frame;
    SurfaceHit plane;
    double sigma;  ///< As a share of its distance.

    template <typename T>
    bool operator()(const T* point, T* residual) const {
        const Vec3 n = plane.normal;
        const T facing = n.x * frame->component(&Vec3::x, point) + n.y * frame->component(&Vec3::y, point) +
                         n.z * frame->component(&Vec3::z, point);
        residual[0] = (point[2] * dot(n, plane.point - frame->origin) - facing) / (sigma * dot(n, frame->along));
        return true;
    }
};

struct PriorError {
    static constexpr double kFixedSigma = 1e-4;  // So tight that the parameter does not move.
    const Prior* prior;
    int index;

    template <typename T>
    bool operator()(const T* block, T* residual) const {
        residual[0] = (block[index] - prior->value) / (prior->is_fixed ? kFixedSigma : prior->sigma);
        return true;
    }
};

}  // namespace framewise
