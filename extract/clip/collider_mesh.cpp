#include "extract/clip/collider_mesh.h"

#include <algorithm>
#include <optional>
#include <span>

#include "core/text.h"
#include "extract/clip/assimp_scene.h"

namespace framewise {
namespace {

/// "ucp" and "ucx" are Unreal's prefixes; "colonly" and "convcolonly" are Godot's suffixes.
bool is_named_collider(std::string_view name) {
    return has_word(name, {"collider", "collision", "capsule", "ucp", "ucx", "col", "colonly", "convcolonly"});
}

std::vector<Eigen::Vector3d> world_vertices(const AssimpScene& scene, const aiNode& node) {
    Eigen::Affine3d pose = Eigen::Affine3d::Identity();
    for (const aiNode* link = &node; link != nullptr; link = link->mParent) pose = scene.parent_from_node(*link) * pose;
    pose = scene.world_from_file() * pose;
    std::vector<Eigen::Vector3d> vertices;
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        const aiMesh& mesh = *scene.get().mMeshes[index];
        for (const aiVector3D& v : std::span(mesh.mVertices, mesh.mNumVertices)) {
            vertices.emplace_back(pose * Eigen::Vector3d(v.x, v.y, v.z));
        }
    }
    return vertices;
}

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

std::vector<Capsule> find_collider_meshes(const AssimpScene& scene) {
    std::vector<Capsule> capsules;
    double tallest = 0;
    for (const aiNode* node : scene.nodes()) {
        if (node->mNumMeshes == 0) continue;
        const std::string name = node->mName.C_Str();
        if (!is_named_collider(name) && !is_named_collider(scene.get().mMeshes[node->mMeshes[0]]->mName.C_Str()))
            continue;
        if (const std::optional<Capsule> capsule = capsule_round(world_vertices(scene, *node), name)) {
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
