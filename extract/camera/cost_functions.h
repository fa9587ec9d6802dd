// The cost functions of the bundle adjustment, for Ceres. Each residual is divided by its own standard deviation.
#pragma once

#include <ceres/sized_cost_function.h>

#include "extract/camera/anchor_ray.h"
#include "extract/camera/bundle_adjustment.h"

namespace framewise {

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

/// Of a pose, a corner and the focal length's logarithm. Most of a solve is spent on it, so its derivatives are written
/// out.
class CornerReprojectionError : public ceres::SizedCostFunction<2, 6, 3, 1> {
public:
    CornerReprojectionError(const AnchorRay* ray, Pixel off_centre, double sigma)
        : ray_(ray), off_centre_(off_centre), sigma_(sigma) {}

    bool Evaluate(const double* const* parameters, double* residuals, double** jacobians) const override;

private:
    const AnchorRay* ray_;
    Pixel off_centre_;
    double sigma_;
};

/// Holds a corner's inverse depth near a value. Its second residual is 0: Ceres eliminates corners much faster if all
/// their residuals are of one size.
class InverseDepthError : public ceres::SizedCostFunction<2, 3> {
public:
    explicit InverseDepthError(Prior prior) : prior_(prior) {}

    bool Evaluate(const double* const* parameters, double* residuals, double** jacobians) const override;

private:
    Prior prior_;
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

/// How far a corner is from a plane, along its ray. It has two residuals, as `InverseDepthError` has.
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
        residual[1] = T(0);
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
