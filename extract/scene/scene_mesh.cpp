#include "extract/scene/scene_mesh.h"

#include <span>

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <fmt/core.h>

#include "core/error.h"
#include "extract/scene/assimp_scene.h"
#include "extract/scene/lost_faces.h"
#include "extract/scene/triangulation.h"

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

/// Returns the box round the mesh, its points and lines included.
Eigen::AlignedBox3d add_triangles(const aiMesh& mesh, const Eigen::Affine3d& world_from_node, const Path& file,
                                  SceneNode& node) {
    const auto fail = [&](std::string_view cause) {
        throw Error(file.generic_string(), fmt::format("a face of \"{}\" {}", node.name, cause));
    };
    Eigen::AlignedBox3d bounds;
    std::vector<Vec3> corners;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        corners.clear();
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            if (index >= mesh.mNumVertices) fail("names a vertex that the mesh does not have");
            const aiVector3D& own = mesh.mVertices[index];
            const Eigen::Vector3d point = world_from_node * Eigen::Vector3d(own.x, own.y, own.z);
            if (!point.allFinite()) fail("has a corner that is not a finite number");
            bounds.extend(point);
            corners.push_back({point.x(), point.y(), point.z()});
        }
        if (!triangulate(corners, node.corners)) fail("cannot be cut into triangles; export it with triangles");
    }
    return bounds;
}

}  // namespace

void for_each_scene_node(const Path& file, const std::function<void(const SceneNode&)>& use) {
    const AssimpScene loaded(file);
    require_every_face(file, loaded.get());
    std::map<const aiNode*, Eigen::Affine3d> poses{{nullptr, loaded.world_from_file()}};
    size_t corners = 0;
    for (const aiNode* node : loaded.nodes()) {
        const Eigen::Affine3d& pose = poses[node] = poses.at(node->mParent) * loaded.parent_from_node(*node);
        SceneNode found{node->mName.C_Str(), {}, {}};
        Eigen::AlignedBox3d bounds;
        for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
            if (index < loaded.get().mNumMeshes)
                bounds.extend(add_triangles(*loaded.get().mMeshes[index], pose, file, found));
            if (corners + found.corners.size() > 3 * kMostSceneTriangles)
                throw Error(file.generic_string(),
                            fmt::format("the scene is past the limit of {} triangles", kMostSceneTriangles));
        }
        corners += found.corners.size();
        const Eigen::Vector3d place = pose.translation().isZero() && !bounds.isEmpty()
                                          ? Eigen::Vector3d(bounds.center())
                                          : Eigen::Vector3d(pose.translation());
        found.place = {place.x(), place.y(), place.z()};
        use(found);
    }
    if (corners == 0 && loaded.nodes().size() < 2)
        throw Error(file.generic_string(), "not a scene: it has no mesh and no node");
}

Scene read_scene(const Path& file) {
    auto triangles = std::make_unique<btTriangleMesh>();
    Scene scene;
    for_each_scene_node(file, [&](const SceneNode& node) {
        const auto corner = [&](size_t i) {
            return btVector3(node.corners[i].x, node.corners[i].y, node.corners[i].z);
        };
        for (size_t i = 0; i < node.corners.size(); i += 3)
            triangles->addTriangle(corner(i), corner(i + 1), corner(i + 2));
        scene.places.emplace(node.name, node.place);
    });
    // A file of empty nodes still names landmarks.
    if (triangles->getNumTriangles() > 0) scene.surface = std::make_shared<MeshSurface>(std::move(triangles));
    return scene;
}

}  // namespace framewise
