// A node hierarchy with one take's keys. Every format that has a hierarchy is read into this, so that one piece of
// code finds the root and the feet.
#pragma once

#include <string>
#include <vector>

#include <Eigen/Geometry>

#include "core/vec3.h"

namespace framewise {

template <typename Value>
struct Key {
    double seconds = 0;
    Value value;
};

struct RigNode {
    std::string name;
    int parent = -1;  ///< A parent comes before its children.
    Eigen::Affine3d rest = Eigen::Affine3d::Identity();
    /// Each list replaces that part of `rest`, unless it is empty. Keys are joined by straight lines.
    std::vector<Key<Eigen::Vector3d>> position{};
    std::vector<Key<Eigen::Quaterniond>> rotation{};
    std::vector<Key<Eigen::Vector3d>> scale{};
    bool helper = false;       ///< A camera, a light or an importer's own node: never the root.
    bool offset_known = true;  ///< False where the file does not say where the node sits on its parent.

    [[nodiscard]] bool keyed() const { return position.size() > 1 || rotation.size() > 1 || scale.size() > 1; }
};

struct Rig {
    std::vector<RigNode> nodes;
    Eigen::Affine3d world_from_file = Eigen::Affine3d::Identity();  ///< To metres, Y up, right-handed.
    double start = 0;
    double stop = 0;

    [[nodiscard]] const RigNode& node(int index) const { return nodes[static_cast<size_t>(index)]; }
    [[nodiscard]] int size() const { return static_cast<int>(nodes.size()); }
    /// The node and its ancestors, topmost first.
    [[nodiscard]] std::vector<int> chain_to(int index) const;
    [[nodiscard]] bool is_under(int index, int ancestor) const;
    [[nodiscard]] Eigen::Affine3d world_from_node(int index, double seconds) const;
    [[nodiscard]] Vec3 position_of(int index, double seconds) const;
};

/// Even steps from `start` to `stop`, both included, fine enough to land on every key of a 24, 30, 60 or 120 Hz take.
[[nodiscard]] std::vector<double> sample_times(double start, double stop);

/// For each orientation, the radians turned about Y since the first, counting whole turns.
[[nodiscard]] std::vector<double> headings_of(const std::vector<Eigen::Quaterniond>& orientations);

inline Vec3 to_vec3(const Eigen::Vector3d& v) {
    return {v.x(), v.y(), v.z()};
}

}  // namespace framewise
