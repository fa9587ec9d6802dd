#include "extract/clip/transforms.h"

#include <algorithm>
#include <array>
#include <memory>
#include <numbers>

#include <fmt/core.h>

#include "extract/clip/clip_file.h"

namespace framewise {
namespace {

Eigen::Vector3d signed_scale(const Eigen::Affine3d& pose) {
    Eigen::Vector3d scale = pose.linear().colwise().norm();
    if (pose.linear().determinant() < 0) scale.x() *= -1;
    return scale;
}

}  // namespace

Eigen::Quaterniond turn_about(int axis, double degrees) {
    return Eigen::Quaterniond(Eigen::AngleAxisd(degrees * std::numbers::pi / 180, Eigen::Vector3d::Unit(axis)));
}

Eigen::Quaterniond from_euler(const Eigen::Vector3d& degrees, double order) {
    constexpr std::array<std::string_view, 6> kOrders{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    if (const bool is_known = order >= 0 && order < kOrders.size(); !is_known)
        throw FileFault{fmt::format("damaged: {:g} is no rotation order", order)};
    Eigen::Quaterniond rotation = Eigen::Quaterniond::Identity();
    for (const char letter : kOrders.at(static_cast<size_t>(order))) {
        const int axis = letter - 'X';
        if (degrees[axis] != 0) rotation = turn_about(axis, degrees[axis]) * rotation;
    }
    return rotation;
}

Eigen::Affine3d composed(const Eigen::Vector3d& translation, const Eigen::Quaterniond& rotation,
                         const Eigen::Vector3d& scale) {
    Eigen::Affine3d pose = Eigen::Affine3d::Identity();
    pose.linear() = rotation.toRotationMatrix() * scale.asDiagonal();
    pose.translation() = translation;
    return pose;
}

Eigen::Quaterniond rotation_of(const Eigen::Affine3d& pose) {
    const Eigen::Vector3d scale = signed_scale(pose);
    if ((scale.array() == 0).any()) return Eigen::Quaterniond::Identity();  // Animators hide a node so.
    return Eigen::Quaterniond(Eigen::Matrix3d(pose.linear() * scale.cwiseInverse().asDiagonal())).normalized();
}

Eigen::Affine3d blended(const Eigen::Affine3d& a, const Eigen::Affine3d& b, double share) {
    if (share <= 0) return a;
    return composed(a.translation() * (1 - share) + b.translation() * share,
                    rotation_of(a).slerp(share, rotation_of(b)).normalized(),
                    signed_scale(a) * (1 - share) + signed_scale(b) * share);
}

Eigen::Vector3d vector_at(std::span<const Curve> xyz, double seconds) {
    return {xyz[0].at(seconds), xyz[1].at(seconds), xyz[2].at(seconds)};
}

Eigen::Quaterniond quaternion_at(std::span<const Curve> xyzw, double seconds) {
    const auto at = [&](double moment) {
        const Eigen::Quaterniond q(xyzw[3].at(moment), xyzw[0].at(moment), xyzw[1].at(moment), xyzw[2].at(moment));
        return q.norm() == 0 ? Eigen::Quaterniond::Identity() : q.normalized();
    };
    const std::optional<size_t> i = xyzw[0].segment_at(seconds);
    if (!i || xyzw[0].keys[*i].interpolation != Interpolation::Linear) return at(seconds);
    const double from = xyzw[0].keys[*i].seconds;
    const double to = xyzw[0].keys[*i + 1].seconds;
    return at(from).slerp((seconds - from) / (to - from), at(to)).normalized();
}

Eigen::Affine3d TransformCurves::at(double seconds) const {
    Eigen::Quaterniond turn = Eigen::Quaterniond::Identity();
    if (rotation.size() == 4) turn = quaternion_at(rotation, seconds);
    if (rotation.size() == 3) turn = from_euler(vector_at(rotation, seconds), rotation_order);
    return composed(position.empty() ? Eigen::Vector3d::Zero() : vector_at(position, seconds), turn,
                    scale.empty() ? Eigen::Vector3d::Ones() : vector_at(scale, seconds));
}

void animate(RigNode& node, TransformCurves curves) {
    if (std::ranges::any_of(curves.position, &Curve::varies)) node.position_keys = span_of(curves.position);
    node.keys = hull(span_of(curves.position), hull(span_of(curves.rotation), span_of(curves.scale)));
    node.pose = [shared = std::make_shared<const TransformCurves>(std::move(curves))](double seconds) {
        return shared->at(seconds);
    };
}

Eigen::Affine3d upright(int axis, bool is_negative) {
    const double quarter = is_negative ? -90 : 90;
    if (axis == 1) return Eigen::Affine3d(turn_about(0, 90 - quarter));
    return Eigen::Affine3d(axis == 0 ? turn_about(2, quarter) : turn_about(0, -quarter));
}

}  // namespace framewise
