#include "extract/clip/collider_mesh.h"

#include <algorithm>
#include <optional>

#include "core/text.h"

namespace framewise {
namespace {

std::optional<Capsule> capsule_round(const std::vector<Eigen::Vector3d>& vertices, const std::string& name) {
    Eigen::AlignedBox3d box;
    for (const Eigen::Vector3d& vertex : vertices) box.extend(vertex);
    const Eigen::Vector3d centre = box.center();
    double radius = 0;
    for (const Eigen::Vector3d& v : vertices)
        radius = std::max(radius, std::hypot(v.x() - centre.x(), v.z() - centre.z()));
    // A hexagon is 0.87 of its diameter across the flats; a box, which is no capsule, is 0.71.
    constexpr double kLeastRoundness = 0.85;
    const Eigen::Vector3d size = box.sizes();
    const bool is_round = radius > 0 && size.minCoeff() >= kLeastRoundness * 2 * radius;
    if (!is_round) return std::nullopt;
    return Capsule{.name = name, .kind = "mesh", .height = size.y(), .radius = radius};
}

}  // namespace

bool is_named_collider(std::string_view name) {
    // "ucp" and "ucx" are Unreal's prefixes; "colonly" and "convcolonly" are Godot's suffixes.
    return has_word(name, {"collider", "collision", "capsule", "ucp", "ucx", "col", "colonly", "convcolonly"});
}

std::vector<Capsule> capsules_of(const Rig& at_rest, const std::vector<ColliderMesh>& meshes) {
    std::vector<Capsule> capsules;
    double tallest = 0;
    for (const auto& [node, coordinates, node_from_mesh] : meshes) {
        const Eigen::Affine3d pose = at_rest.world_from_node(node, 0) * node_from_mesh;
        std::vector<Eigen::Vector3d> vertices;
        for (size_t i = 0; i + 2 < coordinates.size(); i += 3)
            vertices.emplace_back(pose * Eigen::Vector3d(&coordinates[i]));
        if (const std::optional<Capsule> capsule = capsule_round(vertices, at_rest.node(node).name)) {
            capsules.push_back(*capsule);
            tallest = std::max(tallest, capsule->height);
        }
    }
    // A limb's collider is far shorter than the body's; another body type's, in the same file, is not.
    constexpr double kLeastBodyShare = 0.6;
    for (Capsule& capsule : capsules) capsule.is_body = capsule.height >= kLeastBodyShare * tallest;
    return capsules;
}

}  // namespace framewise
