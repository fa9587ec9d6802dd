#include "extract/clip/rig.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace framewise {
namespace {

Eigen::Vector3d blend(const Eigen::Vector3d& a, const Eigen::Vector3d& b, double share) {
    return a + (b - a) * share;
}

Eigen::Quaterniond blend(const Eigen::Quaterniond& a, const Eigen::Quaterniond& b, double share) {
    return a.slerp(share, b);
}

template <typename Value>
Value value_at(const std::vector<Key<Value>>& keys, double seconds) {
    const auto after = std::ranges::upper_bound(keys, seconds, {}, &Key<Value>::seconds);
    if (after == keys.begin()) return keys.front().value;
    if (after == keys.end()) return keys.back().value;
    const auto before = after - 1;
    return blend(before->value, after->value, (seconds - before->seconds) / (after->seconds - before->seconds));
}

Eigen::Affine3d parent_from_node(const RigNode& node, double seconds) {
    Eigen::Affine3d pose = node.rest;
    if (!node.position.empty()) pose.translation() = value_at(node.position, seconds);
    if (node.rotation.empty() && node.scale.empty()) return pose;

    const Eigen::Vector3d rest_scale = node.rest.linear().colwise().norm();
    const Eigen::Vector3d scale = node.scale.empty() ? rest_scale : value_at(node.scale, seconds);
    const Eigen::Matrix3d rotation = node.rotation.empty()
                                         ? Eigen::Matrix3d(node.rest.linear().colwise().normalized())
                                         : value_at(node.rotation, seconds).normalized().toRotationMatrix();
    pose.linear() = rotation * scale.asDiagonal();
    return pose;
}

}  // namespace

std::vector<int> Rig::chain_to(int index) const {
    std::vector<int> chain;
    for (; index >= 0; index = node(index).parent) chain.push_back(index);
    std::ranges::reverse(chain);
    return chain;
}

bool Rig::is_under(int index, int ancestor) const {
    while (index > ancestor) index = node(index).parent;
    return index == ancestor;
}

Eigen::Affine3d Rig::world_from_node(int index, double seconds) const {
    Eigen::Affine3d pose = Eigen::Affine3d::Identity();
    for (; index >= 0; index = node(index).parent) pose = parent_from_node(node(index), seconds) * pose;
    return world_from_file * pose;
}

Vec3 Rig::position_of(int index, double seconds) const {
    return to_vec3(world_from_node(index, seconds).translation());
}

std::vector<double> sample_times(double start, double stop) {
    constexpr double kSamplesPerSecond = 120;
    constexpr double kMostSteps = 72'000;  // Ten minutes; a longer take is sampled more coarsely.
    const int steps = static_cast<int>(std::clamp(std::round((stop - start) * kSamplesPerSecond), 1.0, kMostSteps));
    std::vector<double> times;
    for (int step = 0; step <= steps; ++step)
        times.push_back(std::lerp(start, stop, static_cast<double>(step) / steps));
    return times;
}

std::vector<double> headings_of(const std::vector<Eigen::Quaterniond>& orientations) {
    std::vector<double> headings;
    double heading = 0;
    for (const Eigen::Quaterniond& orientation : orientations) {
        const Eigen::Quaterniond turned = orientation * orientations.front().conjugate();
        // Upside down, as in a roll, the twist about Y is undefined: keep the last heading.
        constexpr double kUpsideDown = 0.5;
        if (std::hypot(turned.y(), turned.w()) > kUpsideDown) {
            heading += std::remainder(2 * std::atan2(turned.y(), turned.w()) - heading, 2 * std::numbers::pi);
        }
        headings.push_back(heading);
    }
    return headings;
}

}  // namespace framewise
