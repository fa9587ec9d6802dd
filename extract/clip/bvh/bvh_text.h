// A BVH is a hierarchy of joints, each with some channels, and then one line of numbers for each frame.
#pragma once

#include <string>
#include <vector>

#include "core/vec3.h"

namespace framewise {

struct BvhChannel {
    enum class Kind { Position, Rotation, Scale };

    Kind kind;
    int axis;
};

struct BvhJoint {
    std::string name;
    int parent = -1;
    Vec3 offset{};
    std::vector<BvhChannel> channels{};
    size_t first_column = 0;
};

struct BvhMotion {
    std::vector<BvhJoint> joints;  ///< A parent comes before its children.
    size_t columns = 0;
    std::vector<double> values;  ///< Frame by frame.
    double frame_seconds = 0;
    double stated_frames = 0;  ///< It may hold more than its header says, but not fewer.

    [[nodiscard]] size_t frames() const { return values.size() / columns; }
};

/// Throws a `FileFault`.
[[nodiscard]] BvhMotion parse_bvh(std::string_view text);

}  // namespace framewise
