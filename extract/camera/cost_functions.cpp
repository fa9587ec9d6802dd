#include "extract/camera/cost_functions.h"

#include <algorithm>

namespace framewise {

bool CornerReprojectionError::Evaluate(const double* const* parameters, double* residuals, double** jacobians) const {
    constexpr double kLeastDepth = 1e-3;  // Keeps the residual finite for a point behind the camera.
    const double* pose = parameters[0];
    const double* point = parameters[1];
    const auto sines = [&](int i) { return std::pair{std::sin(pose[i]), std::cos(pose[i])}; };
    const auto [sy, cy] = sines(3);
    const auto [sp, cp] = sines(4);
    const auto [sr, cr] = sines(5);
    // The camera's axes in the world.
    const Vec3 level_right{cy, 0, -sy};
    const Vec3 unrolled_up{sy * sp, cp, cy * sp};
    const Vec3 right = level_right * cr + unrolled_up * sr;
    const Vec3 up = unrolled_up * cr - level_right * sr;
    const Vec3 back{sy * cp, -sp, cy * cp};

    const Vec3 baseline = ray_->origin - Vec3{pose[0], pose[1], pose[2]};
    const Vec3 towards = ray_->shifted(point[0], point[1]) + baseline * point[2];
    const double depth = std::max(-dot(back, towards), kLeastDepth);
    const double focal = std::exp(parameters[2][0]) / sigma_;
    const std::array slopes{dot(right, towards) / depth, -dot(up, towards) / depth};
    residuals[0] = focal * slopes[0] - off_centre_.x / sigma_;
    residuals[1] = focal * slopes[1] - off_centre_.y / sigma_;
    if (jacobians == nullptr) return true;

    for (size_t row = 0; row < 2; ++row) {
        // How the residual changes as `towards` moves, and as the camera turns about each of the world's axes.
        const Vec3 by_move = ((row == 0 ? right : up * -1) + back * slopes.at(row)) * (focal / depth);
        const Vec3 by_turn{by_move.y * towards.z - by_move.z * towards.y, by_move.z * towards.x - by_move.x * towards.z,
                           by_move.x * towards.y - by_move.y * towards.x};
        if (jacobians[0] != nullptr)
            std::ranges::copy(std::array{-point[2] * by_move.x, -point[2] * by_move.y, -point[2] * by_move.z, by_turn.y,
                                         dot(by_turn, level_right), dot(by_turn, back)},
                              jacobians[0] + 6 * row);
        if (jacobians[1] != nullptr)
            std::ranges::copy(std::array{dot(by_move, ray_->side), dot(by_move, ray_->up), dot(by_move, baseline)},
                              jacobians[1] + 3 * row);
        if (jacobians[2] != nullptr) jacobians[2][row] = focal * slopes.at(row);
    }
    return true;
}

bool InverseDepthError::Evaluate(const double* const* parameters, double* residuals, double** jacobians) const {
    residuals[0] = (parameters[0][2] - prior_.value) / prior_.sigma;
    residuals[1] = 0;
    if (jacobians != nullptr && jacobians[0] != nullptr)
        std::ranges::copy(std::array<double, 6>{0, 0, 1 / prior_.sigma}, jacobians[0]);
    return true;
}

}  // namespace framewise
