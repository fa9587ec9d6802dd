#include "extract/scene/scene_mesh.h"

#include <span>

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <fmt/core.h>

#include "core/error.h"
#include "extract/clip/assimp_scene.h"

namespace framewise {
namespace {

class NearestHit : public btTriangleRaycastCallback {
public:
    using btTriangleRaycastCallback::btTriangleRaycastCallback;

    btScalar reportHit(const btVector3& facing, btScalar fraction, int /*part*/, int /*triangle*/) override {
        normal = Vec3{facing.x(), facing.y(), facing.z()};
        return fraction;
    }

    std::optional<Vec3> normal;
};

class MeshSurface : public Surface {
public:
    explicit MeshSurface(std::unique_ptr<btTriangleMesh> mesh)
        : mesh_(std::move(mesh)), shape_(std::make_unique<btBvhTriangleMeshShape>(mesh_.get(), false)) {}

    [[nodiscard]] std::optional<SurfaceHit> cast(Vec3 from, Vec3 direction) const override {
        constexpr double kFarthest = 2000;
        const Vec3 to = from + direction * kFarthest;
        NearestHit hit({from.x, from.y, from.z}, {to.x, to.y, to.z});
        shape_->performRaycast(&hit, hit.m_from, hit.m_to);
        if (!hit.normal) return std::nullopt;
        return SurfaceHit{from + direction * (kFarthest * hit.m_hitFraction), *hit.normal};
    }
    [[nodiscard]] bool is_a_scene() const override { return true; }

private:
    std::unique_ptr<btTriangleMesh> mesh_;
    std::unique_ptr<btBvhTriangleMeshShape> shape_;
};

/// Returns the box round what it added.
Eigen::AlignedBox3d add_triangles(const aiMesh& mesh, const Eigen::Affine3d& world_from_node,
                                  btTriangleMesh& triangles) {
    Eigen::AlignedBox3d bounds;
    std::vector<btVector3> corners;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        corners.clear();
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            if (index >= mesh.mNumVertices) continue;
            const aiVector3D& own = mesh.mVertices[index];
            const Eigen::Vector3d point = world_from_node * Eigen::Vector3d(own.x, own.y, own.z);
            if (!point.allFinite()) continue;
            bounds.extend(point);
            corners.emplace_back(point.x(), point.y(), point.z());
        }
        for (size_t i = 2; i < corners.size(); ++i) triangles.addTriangle(corners[0], corners[i - 1], corners[i]);
    }
    return bounds;
}

}  // namespace

Scene read_scene(const Path& file) {
    const AssimpScene loaded(file, false, true);
    auto triangles = std::make_unique<btTriangleMesh>();
    std::map<const aiNode*, Eigen::Affine3d> poses{{nullptr, loaded.world_from_file()}};
    Scene scene;
    for (const aiNode* node : loaded.nodes()) {
        const Eigen::Affine3d& pose = poses[node] = poses.at(node->mParent) * loaded.parent_from_node(*node);
        Eigen::AlignedBox3d bounds;
        for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
            if (index < loaded.get().mNumMeshes)
                bounds.extend(add_triangles(*loaded.get().mMeshes[index], pose, *triangles));
            if (static_cast<size_t>(triangles->getNumTriangles()) > kMostSceneTriangles)
                throw Error(file.string(),
                            fmt::format("the scene is past the limit of {} triangles", kMostSceneTriangles));
        }
        const Eigen::Vector3d place = pose.translation().isZero() && !bounds.isEmpty()
                                          ? Eigen::Vector3d(bounds.center())
                                          : Eigen::Vector3d(pose.translation());
        scene.places.emplace(node->mName.C_Str(), Vec3{place.x(), place.y(), place.z()});
    }
    if (triangles->getNumTriangles() == 0 && loaded.nodes().size() < 2)
        throw Error(file.string(), "not a scene: it has no mesh and no node");
    // A file of empty nodes still names landmarks.
    if (triangles->getNumTriangles() > 0) scene.surface = std::make_shared<MeshSurface>(std::move(triangles));
    return scene;
}

}  // namespace framewise
