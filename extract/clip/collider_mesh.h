#pragma once

#include <vector>

#include "core/clip.h"

namespace framewise {

class AssimpScene;

/// The meshes that are named as colliders and stand upright and round, as a body's capsule does.
[[nodiscard]] std::vector<Capsule> find_collider_meshes(const AssimpScene& scene);

}  // namespace framewise
