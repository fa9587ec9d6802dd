// A node hierarchy in one clip. Every format that has a hierarchy is read into this, so that one piece of code finds
// the root and the feet. Each reader poses its nodes by its own format's rules.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <Eigen/Geometry>

#include "core/vec3.h"
#include "extract/clip/curve.h"

namespace framewise {

struct RigNode {
    std::string name;
    int parent = -1;  ///< A parent comes before its children.
    /// Its transform in its parent's space at a moment. Without one it sits on its parent's origin.
    std::function<Eigen::Affine3d(double)> pose{};
    std::optional<TimeSpan> keys{};           ///< Of all its curves.
    std::optional<TimeSpan> position_keys{};  ///< Of those that move it.
    bool helper = false;                      ///< A camera or a light: never the root.
    bool offset_known = true;                 ///< False where the file does not say where the node sits on its parent.
    /// These two count if the node is the root or above it. A doubt keeps the clip's lengths out of the table.
    std::string note{};
    std::string doubt{};
};

struct Rig {
    std::vector<RigNode> nodes;
    Eigen::Affine3d world_from_file = Eigen::Affine3d::Identity();  ///< To metres, Y up, right-handed.
    double start = 0;
    double stop = 0;
    std::vector<std::string> notes{};

    [[nodiscard]] const RigNode& node(int index) const { return nodes[static_cast<size_t>(index)]; }
    [[nodiscard]] int size() const { return static_cast<int>(nodes.size()); }
    [[nodiscard]] bool overlaps(const std::optional<TimeSpan>& span) const {
        return span && span->start < stop && span->stop > start;
    }
    [[nodiscard]] bool is_keyed(int index) const { return overlaps(node(index).keys); }
    /// The node and its ancestors, topmost first.
    [[nodiscard]] std::vector<int> chain_to(int index) const;
    [[nodiscard]] bool is_under(int index, int ancestor) const;
    [[nodiscard]] Eigen::Affine3d world_from_node(int index, double seconds) const;
    [[nodiscard]] Vec3 position_of(int index, double seconds) const;

    /// Adds the node and gives its index. Throws a `FileFault` past the limit on nodes or on their depth.
    int add(RigNode node);
    /// For a format whose clip runs from its first key to its last.
    void span_the_keys();
};

/// Even steps from `start` to `stop`, both included, fine enough to land on every key of a 24, 30, 60 or 120 Hz clip.
[[nodiscard]] std::vector<double> sample_times(double start, double stop);

/// For each orientation, the radians turned about Y since the first, counting whole turns.
[[nodiscard]] std::vector<double> headings_of(const std::vector<Eigen::Quaterniond>& orientations);

inline Vec3 to_vec3(const Eigen::Vector3d& v) {
    return {v.x(), v.y(), v.z()};
}

}  // namespace framewise
