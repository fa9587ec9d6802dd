#pragma once

#include <string_view>
#include <vector>

#include "core/signals/clip.h"
#include "extract/clip/rig.h"

namespace framewise {

/// The mesh of a node that is named as a collider.
struct ColliderMesh {
    int node = 0;
    std::vector<double> coordinates;  ///< X, Y and Z of each vertex.
    Eigen::Affine3d node_from_mesh = Eigen::Affine3d::Identity();
};

[[nodiscard]] bool is_named_collider(std::string_view name);

/// Those of the meshes that stand upright and round, as a body's capsule does.
[[nodiscard]] std::vector<Capsule> capsules_of(const Rig& at_rest, const std::vector<ColliderMesh>& meshes);

}  // namespace framewise
