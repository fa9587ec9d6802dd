#include "extract/clip/rig.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "extract/clip/clip_file.h"

namespace framewise {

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
    for (; index >= 0; index = node(index).parent) {
        if (node(index).pose) pose = node(index).pose(seconds) * pose;
    }
    return world_from_file * pose;
}

Vec3 Rig::position_of(int index, double seconds) const {
    return to_vec3(world_from_node(index, seconds).translation());
}

int Rig::add(RigNode node) {
    if (nodes.size() >= kMostSceneNodes || std::ssize(chain_to(node.parent)) >= kMostSceneDepth) {
        throw FileFault{
            fmt::format("the scene is past the limit of {} nodes, or of {} levels", kMostSceneNodes, kMostSceneDepth)};
    }
    nodes.push_back(std::move(node));
    return size() - 1;
}

void Rig::span_the_keys() {
    std::optional<TimeSpan> span;
    for (const RigNode& each : nodes) span = hull(span, each.keys);
    start = span.value_or(TimeSpan{}).start;
    stop = span.value_or(TimeSpan{}).stop;
}

std::vector<double> sample_times(double start, double stop) {
    constexpr double kSamplesPerSecond = 120;
    constexpr double kMostSteps = 72'000;  // Ten minutes; a longer clip is sampled more coarsely.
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
