#include "extract/camera/pose_fit.h"

#include <ceres/tiny_solver.h>

namespace framewise {
namespace {

/// Position, yaw, pitch and roll.
using Vector6 = Eigen::Matrix<double, 6, 1>;

Eigen::Vector3d vector_of(Vec3 v) {
    return {v.x, v.y, v.z};
}

/// One observation as a camera sees it.
struct Projection {
    Eigen::Vector3d baseline;  ///< From the camera to the origin of the point's ray, in the camera's axes.
    Eigen::Vector3d towards;   ///< The point's direction, likewise.
    double zoom = 0;           ///< Pixels for a unit across that direction; 0 for a point behind the camera.
    Eigen::Vector2d slope = Eigen::Vector2d::Zero();  ///< Its x and y over its z.
    Eigen::Vector2d error = Eigen::Vector2d::Zero();  ///< The reprojection error, in pixels.

    /// The derivative of the error as `towards` moves that way.
    [[nodiscard]] Eigen::Vector2d along(const Eigen::Vector3d& move) const {
        return {zoom * (move.x() - slope.x() * move.z()), zoom * (slope.y() * move.z() - move.y())};
    }
};

/// A camera at one pose. Its derivatives are written out, because this is the inner loop of every frame.
class View {
public:
    View(const Vector6& pose, const Lens& lens) : position_(pose.head<3>()), lens_(lens) {
        const Eigen::Matrix3d yawed(Eigen::AngleAxisd(pose[3], Eigen::Vector3d::UnitY()));
        const Eigen::Matrix3d world_from_camera = yawed * Eigen::AngleAxisd(pose[4], Eigen::Vector3d::UnitX()) *
                                                  Eigen::AngleAxisd(pose[5], Eigen::Vector3d::UnitZ());
        camera_from_world_ = world_from_camera.transpose();
        axes_ = {camera_from_world_.col(1), camera_from_world_ * yawed.col(0), Eigen::Vector3d::UnitZ()};
    }

    [[nodiscard]] Projection project(const Observation& observation) const {
        constexpr double kLeastDepth = 1e-3;  // Of a direction of about unit length. Less is not in front.
        const InverseDepthPoint& point = observation.point;
        const Eigen::Vector3d baseline = camera_from_world_ * (vector_of(point.origin) - position_);
        Projection seen{baseline, camera_from_world_ * vector_of(point.direction) + point.inverse_depth * baseline};
        if (seen.towards.z() > -kLeastDepth) return seen;
        const double over_z = 1 / seen.towards.z();
        seen.zoom = -lens_.focal * over_z;
        seen.slope = seen.towards.head<2>() * over_z;
        seen.error = {lens_.centre.x - lens_.focal * seen.slope.x() - observation.pixel.x,
                      lens_.centre.y + lens_.focal * seen.slope.y() - observation.pixel.y};
        return seen;
    }

    /// The derivative of the error by one of the pose's six numbers.
    [[nodiscard]] Eigen::Vector2d by_pose(const Projection& seen, double inverse_depth, int parameter) const {
        if (parameter < 3) return -inverse_depth * seen.along(camera_from_world_.col(parameter));
        return seen.along(seen.towards.cross(axes_[static_cast<size_t>(parameter - 3)]));
    }

private:
    Eigen::Vector3d position_;
    Lens lens_;
    Eigen::Matrix3d camera_from_world_;
    std::array<Eigen::Vector3d, 3> axes_;  ///< Of yaw, pitch and roll, in the camera's axes.
};

/// Turns a reprojection error into standard deviations. An unsure inverse depth lets a point slide along its epipolar
/// line, so an error in that direction counts for less.
Eigen::Matrix2d whitening(const Eigen::Vector2d& by_inverse_depth, double variance, double sigma) {
    const double along_the_line = std::sqrt(sigma * sigma + variance * by_inverse_depth.squaredNorm());
    const double slide = variance / (along_the_line * (along_the_line + sigma));
    return (Eigen::Matrix2d::Identity() - by_inverse_depth * (slide * by_inverse_depth).transpose()) * (1 / sigma);
}

/// The weighted reprojection errors, then the pose's prior. TinySolver has no robust loss, so this is iteratively
/// reweighted least squares: Cauchy weights are set where the Jacobian is taken, and held while a step is tried.
class PoseCost {
public:
    using Scalar = double;
    enum { NUM_RESIDUALS = Eigen::Dynamic, NUM_PARAMETERS = 6 };

    PoseCost(const std::vector<Observation>& observations, const Lens& lens, double sigma, const Pose& guess,
             const PoseFitOptions& options)
        : observations_(observations),
          lens_(lens),
          sigma_(sigma),
          prior_(guess.position.x, guess.position.y, guess.position.z, guess.yaw, guess.pitch, 0),
          prior_sigmas_(options.position_sigma, options.position_sigma, options.position_sigma, options.angle_sigma,
                        options.angle_sigma, options.roll_sigma),
          weights_(observations.size()) {}

    // NOLINTNEXTLINE(readability-identifier-naming): TinySolver calls it by this name.
    [[nodiscard]] int NumResiduals() const { return 2 * static_cast<int>(observations_.size()) + NUM_PARAMETERS; }

    bool operator()(const double* parameters, double* residuals, double* jacobian) const {
        const Vector6 pose(parameters);
        const View view(pose, lens_);
        Eigen::Map<Eigen::VectorXd> errors(residuals, NumResiduals());
        Eigen::Map<Eigen::Matrix<double, Eigen::Dynamic, NUM_PARAMETERS>> slopes(jacobian, NumResiduals(),
                                                                                 NUM_PARAMETERS);
        for (size_t i = 0; i < observations_.size(); ++i) {
            const InverseDepthPoint& point = observations_[i].point;
            const Projection seen = view.project(observations_[i]);
            const auto row = static_cast<Eigen::Index>(2 * i);
            if (jacobian != nullptr) {
                const Eigen::Matrix2d white = whitening(seen.along(seen.baseline), point.variance, sigma_);
                weights_[i] =
                    white * (loss_scale / std::sqrt(loss_scale * loss_scale + (white * seen.error).squaredNorm()));
                for (int column = 0; column < NUM_PARAMETERS; ++column)
                    slopes.block<2, 1>(row, column) = weights_[i] * view.by_pose(seen, point.inverse_depth, column);
            }
            errors.segment<2>(row) = weights_[i] * seen.error;
        }
        errors.tail<NUM_PARAMETERS>() = (pose - prior_).cwiseQuotient(prior_sigmas_);
        if (jacobian != nullptr) slopes.bottomRows<NUM_PARAMETERS>() = prior_sigmas_.cwiseInverse().asDiagonal();
        return true;
    }

    double loss_scale = 1;

private:
    const std::vector<Observation>& observations_;
    Lens lens_;
    double sigma_;
    Vector6 prior_;
    Vector6 prior_sigmas_;
    mutable std::vector<Eigen::Matrix2d> weights_;
};

void update_point(const View& view, double sigma, Observation& observation) {
    InverseDepthPoint& point = observation.point;
    const Projection seen = view.project(observation);
    const Eigen::Vector2d by_inverse_depth = seen.along(seen.baseline);
    const Eigen::Matrix2d white = whitening(by_inverse_depth, point.variance, sigma);
    const Eigen::Vector2d sigmas = white * seen.error;
    observation.error = seen.zoom > 0 ? sigma * sigmas.norm() : INFINITY;
    point.inverse_depth = std::max(point.inverse_depth - point.variance * sigmas.dot(white * by_inverse_depth), 0.0);
    point.variance /= 1 + point.variance * by_inverse_depth.squaredNorm() / (sigma * sigma);
}

}  // namespace

Pose fit_pose(const Pose& guess, const Lens& lens, double sigma, std::vector<Observation>& observations,
              const PoseFitOptions& options) {
    PoseCost cost(observations, lens, sigma, guess, options);
    // One undamped step at each scale of the loss: the priors keep the problem well conditioned, and any step that the
    // solver has tried meets this tolerance.
    ceres::TinySolver<PoseCost> solver;
    solver.options.initial_trust_region_radius = 1e16;
    solver.options.function_tolerance = INFINITY;
    solver.options.parameter_tolerance = 0;
    Vector6 pose(guess.position.x, guess.position.y, guess.position.z, guess.yaw, guess.pitch, guess.roll);
    for (const double scale : options.loss_scales) {
        cost.loss_scale = scale;
        solver.Solve(cost, &pose);
    }
    const View view(pose, lens);
    for (Observation& observation : observations) update_point(view, sigma, observation);
    return {{pose[0], pose[1], pose[2]}, pose[3], pose[4], pose[5]};
}

}  // namespace framewise
