#include "extract/camera/pose_fit.h"

#include <Eigen/Cholesky>
#include <Eigen/Geometry>

namespace framewise {
namespace {

using Vector6 = Eigen::Matrix<double, 6, 1>;

Eigen::Vector3d vector_of(Vec3 v) {
    return {v.x, v.y, v.z};
}

/// A sight's miss, and how it changes with the pose and with the point's nearness.
struct Miss {
    bool is_ahead = false;
    Eigen::Vector2d pixels = Eigen::Vector2d::Zero();
    Eigen::Matrix<double, 2, 6> by_pose = Eigen::Matrix<double, 2, 6>::Zero();
    Eigen::Vector2d by_nearness = Eigen::Vector2d::Zero();
};

class View {
public:
    View(const Pose& pose, const Lens& lens) : position_(pose.position), lens_(lens) {
        const Eigen::Matrix3d yawed(Eigen::AngleAxisd(pose.yaw, Eigen::Vector3d::UnitY()));
        const Eigen::Matrix3d world_from_camera = yawed * Eigen::AngleAxisd(pose.pitch, Eigen::Vector3d::UnitX()) *
                                                  Eigen::AngleAxisd(pose.roll, Eigen::Vector3d::UnitZ());
        camera_from_world_ = world_from_camera.transpose();
        axes_ = {Eigen::Vector3d::UnitY(), yawed.col(0), world_from_camera.col(2)};
    }

    [[nodiscard]] Miss miss(const Sight& sight) const {
        const double nearness = sight.point.nearness;
        const Eigen::Vector3d baseline = vector_of(sight.point.origin - position_);
        const Eigen::Vector3d towards = vector_of(sight.point.direction) + nearness * baseline;
        const Eigen::Vector3d own = camera_from_world_ * towards;
        if (own.z() > -1e-3) return {};
        const double zoom = -lens_.focal / own.z();
        Eigen::Matrix<double, 2, 3> by_own;
        by_own << zoom, 0, -zoom * own.x() / own.z(), 0, -zoom, zoom * own.y() / own.z();
        const Eigen::Matrix<double, 2, 3> by_world = by_own * camera_from_world_;
        Miss miss{true,
                  {lens_.centre.x + zoom * own.x() - sight.pixel.x, lens_.centre.y - zoom * own.y() - sight.pixel.y}};
        miss.by_pose << -nearness * by_world, by_world * towards.cross(axes_[0]), by_world * towards.cross(axes_[1]),
            by_world * towards.cross(axes_[2]);
        miss.by_nearness = by_world * baseline;
        return miss;
    }

private:
    Vec3 position_;
    Lens lens_;
    Eigen::Matrix3d camera_from_world_;
    std::array<Eigen::Vector3d, 3> axes_;
};

/// The inverse of a miss's covariance: an unsure nearness lets a point slide along one line of the picture.
Eigen::Matrix2d information(const Miss& miss, double variance, double noise) {
    const double squared = noise * noise;
    return (Eigen::Matrix2d::Identity() - miss.by_nearness * miss.by_nearness.transpose() * variance /
                                              (squared + variance * miss.by_nearness.squaredNorm())) /
           squared;
}

}  // namespace

Pose fit_pose(const Pose& guess, const Lens& lens, double noise, std::vector<Sight>& sights) {
    // One standard deviation from the guess, in metres and radians. A game's camera hardly ever rolls.
    const Vector6 stiffness = (Vector6() << 0.5, 0.5, 0.5, 0.2, 0.2, 0.002).finished().array().pow(-2);
    Pose pose = guess;
    // In units of the noise. It starts wide, so that a sudden move of the camera is not taken for every point's error.
    for (const double reach : {60.0, 20.0, 8.0, 4.0, 2.0, 1.5, 1.5}) {
        const View view(pose, lens);
        const Vector6 off = (Vector6() << vector_of(pose.position - guess.position), pose.yaw - guess.yaw,
                             pose.pitch - guess.pitch, pose.roll)
                                .finished();
        Eigen::Matrix<double, 6, 6> normal = stiffness.asDiagonal();
        Vector6 pull = stiffness.cwiseProduct(off);
        for (const Sight& sight : sights) {
            const Miss miss = view.miss(sight);
            const Eigen::Matrix2d weight = information(miss, sight.point.variance, noise);
            const Eigen::Matrix<double, 6, 2> weighted =
                miss.by_pose.transpose() * weight / (1 + miss.pixels.dot(weight * miss.pixels) / (reach * reach));
            normal += weighted * miss.by_pose;
            pull += weighted * miss.pixels;
        }
        const Vector6 step = -normal.ldlt().solve(pull);
        pose = {pose.position + Vec3{step[0], step[1], step[2]}, pose.yaw + step[3], pose.pitch + step[4],
                pose.roll + step[5]};
    }
    const View view(pose, lens);
    for (Sight& sight : sights) {
        RayPoint& point = sight.point;
        const Miss miss = view.miss(sight);
        const Eigen::Matrix2d weight = information(miss, point.variance, noise);
        sight.error =
            miss.is_ahead ? noise * std::sqrt(std::max(miss.pixels.dot(weight * miss.pixels), 0.0)) : INFINITY;
        point.nearness = std::max(point.nearness - point.variance * miss.by_nearness.dot(weight * miss.pixels), 0.0);
        point.variance /= 1 + point.variance * miss.by_nearness.squaredNorm() / (noise * noise);
    }
    return pose;
}

}  // namespace framewise
