#include "extract/camera/resection.h"

#include <algorithm>
#include <numbers>

#include <ceres/autodiff_cost_function.h>
#include <ceres/tiny_solver.h>
#include <ceres/tiny_solver_cost_function_adapter.h>

namespace framewise {
namespace {

/// Position, yaw, pitch, and the logarithm of the focal length.
constexpr int kParameters = 6;
using Parameters = Eigen::Matrix<double, kParameters, 1>;
using Marks = std::vector<const Landmark*>;

/// Pixels: the error of a landmark that is behind the camera, which is more than any in front can have.
constexpr double kBehind = 1e4;
/// Metres ahead of the camera from which a point is in front of it.
constexpr double kLeastDepth = 1e-6;
/// Added to a normal matrix's diagonal, so that landmarks in a line leave it invertible.
constexpr double kRidge = 1e-9;

struct LandmarkErrors {
    const Marks* marks;
    Lens lens;
    Focal focal;

    template <typename T>
    bool operator()(const T* x, T* residuals) const {
        using std::exp;
        const T focal_length = focal == Focal::Free ? exp(x[5]) : T(lens.focal);
        const std::array angles{x[3], x[4], T(0)};
        for (const Landmark* mark : *marks) {
            const auto [right, up, back] =
                camera_from_world(angles.data(), {mark->world.x - x[0], mark->world.y - x[1], mark->world.z - x[2]});
            const bool is_ahead = back <= -kLeastDepth;
            *residuals++ = (is_ahead ? lens.centre.x - focal_length * right / back : T(kBehind)) - mark->pixel.x;
            *residuals++ = (is_ahead ? lens.centre.y + focal_length * up / back : T(kBehind)) - mark->pixel.y;
        }
        return true;
    }
};

using Cost = ceres::AutoDiffCostFunction<LandmarkErrors, ceres::DYNAMIC, kParameters>;
using TinyCost = ceres::TinySolverCostFunctionAdapter<Eigen::Dynamic, kParameters>;

Cost cost_of(const Marks& marks, const Lens& lens, Focal focal) {
    return {new LandmarkErrors{&marks, lens, focal}, 2 * static_cast<int>(marks.size())};
}

Parameters parameters_of(const Pose& pose, const Lens& lens) {
    return {pose.position.x, pose.position.y, pose.position.z, pose.yaw, pose.pitch, std::log(lens.focal)};
}

/// For a camera turned that way, the position that brings its rays nearest to their landmarks.
Vec3 position_for(const Pose& turned, const Lens& lens, const Marks& marks) {
    Eigen::Matrix3d normal = Eigen::Matrix3d::Identity() * kRidge;
    Eigen::Vector3d sum = Eigen::Vector3d::Zero();
    const Vec3 origin = marks.front()->world;
    for (const Landmark* mark : marks) {
        const Vec3 ray = lens.ray(turned, mark->pixel);
        const Vec3 point = mark->world - origin;
        const Eigen::Vector3d along(ray.x, ray.y, ray.z);
        const Eigen::Matrix3d across = Eigen::Matrix3d::Identity() - along * along.transpose();
        normal += across;
        sum += across * Eigen::Vector3d(point.x, point.y, point.z);
    }
    const Eigen::Vector3d position = normal.ldlt().solve(sum);
    return origin + Vec3{position.x(), position.y(), position.z()};
}

/// The best of a grid of directions, which is fine enough for one of them to lie in the right basin.
Parameters coarse_start(const Marks& marks, const Lens& lens, const TinyCost& cost) {
    constexpr int kYaws = 24;
    constexpr std::array kPitchDegrees{-80, -60, -40, -20, 0, 20, 40};
    Parameters best = Parameters::Zero();
    double least = INFINITY;
    Eigen::VectorXd residuals(cost.NumResiduals());
    for (const int degrees : kPitchDegrees) {
        for (int i = 0; i < kYaws; ++i) {
            Pose turned{{}, 2 * std::numbers::pi * i / kYaws, degrees * std::numbers::pi / 180};
            turned.position = position_for(turned, lens, marks);
            const Parameters tried = parameters_of(turned, lens);
            cost(tried.data(), residuals.data(), nullptr);
            if (residuals.squaredNorm() < least) {
                least = residuals.squaredNorm();
                best = tried;
            }
        }
    }
    return best;
}

}  // namespace

Resection resect(const Marks& marks, const Lens& lens, Focal focal) {
    const Cost errors = cost_of(marks, lens, focal);
    const TinyCost cost(errors);
    Parameters x = coarse_start(marks, lens, cost);
    // Run to convergence, so that the result does not depend on the solver's path, or on where the world's origin is.
    ceres::TinySolver<TinyCost> solver;
    solver.options.max_num_iterations = 100;
    solver.options.function_tolerance = 1e-10;
    solver.options.parameter_tolerance = 1e-14;
    const double half_cost = solver.Solve(cost, &x).final_cost;
    return {{{x[0], x[1], x[2]}, x[3], x[4]}, 2 * half_cost};
}

double position_uncertainty(const Marks& marks, const Lens& lens, const Pose& pose, Focal focal) {
    using Square = Eigen::Matrix<double, kParameters, kParameters>;
    const Cost errors = cost_of(marks, lens, focal);
    const TinyCost cost(errors);
    Eigen::VectorXd residuals(cost.NumResiduals());
    Eigen::Matrix<double, Eigen::Dynamic, kParameters> jacobian(cost.NumResiduals(), kParameters);
    cost(parameters_of(pose, lens).data(), residuals.data(), jacobian.data());
    const Square normal = jacobian.transpose() * jacobian + Square::Identity() * kRidge;
    const Square covariance = normal.ldlt().solve(Square::Identity());
    double nearest = INFINITY;
    for (const Landmark* mark : marks) nearest = std::min(nearest, length(mark->world - pose.position));
    return std::sqrt(std::abs(covariance.diagonal().head<3>().sum())) / nearest;
}

double reprojection_error(const Landmark& mark, const Lens& lens, const Pose& pose) {
    const std::optional<Pixel> pixel = lens.project(pose, mark.world);
    return pixel ? distance(*pixel, mark.pixel) : kBehind;
}

}  // namespace framewise
