#pragma once

#include <map>
#include <string>

#include "tests/makers/fbx.h"

namespace framewise {

struct Motion {
    std::string name;
    double seconds = 1;
    Vec3 travel{};      ///< Of the root, over the whole take.
    double stride = 0;  ///< The speed at which the feet walk; 0 leaves them still.
};

/// A stick figure, with a take for each motion. It walks along +Z, and its planted foot does not slide.
[[nodiscard]] FbxScene walker(const std::vector<Motion>& motions);

/// An upright capsule as a mesh that stands on the ground.
[[nodiscard]] FbxNode capsule_mesh(const std::string& name, double height, double radius);

/// The files in `recordings/clips`, by name. Their figures are made up.
[[nodiscard]] std::map<std::string, std::string> sample_clips();

}  // namespace framewise
