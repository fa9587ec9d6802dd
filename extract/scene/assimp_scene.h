#pragma once

#include <map>
#include <memory>

#include <Eigen/Geometry>
#include <assimp/scene.h>

#include "extract/clip/clip_file.h"

namespace Assimp {
class Importer;
}

namespace framewise {

enum class SceneFormat { Fbx, Gltf, Collada, Other };

/// A file as Assimp loads it, with what Assimp leaves to its caller: the unit, the up axis and a useful error.
class AssimpScene {
public:
    /// A format that states no unit is taken as metres with Y up. Throws an `Error`.
    explicit AssimpScene(const Path& file);
    AssimpScene(const AssimpScene&) = delete;
    AssimpScene& operator=(const AssimpScene&) = delete;
    ~AssimpScene();

    [[nodiscard]] const aiScene& get() const { return *scene_; }
    [[nodiscard]] SceneFormat format() const { return format_; }
    /// To metres and Y up.
    [[nodiscard]] Eigen::Affine3d world_from_file() const;
    [[nodiscard]] Eigen::Affine3d parent_from_node(const aiNode& node) const;
    /// Every node, each parent before its children.
    [[nodiscard]] const std::vector<const aiNode*>& nodes() const { return nodes_; }

private:
    std::unique_ptr<Assimp::Importer> importer_;
    SceneFormat format_;
    const aiScene* scene_ = nullptr;
    std::vector<const aiNode*> nodes_;
    std::map<std::string, Eigen::Affine3d> corrected_poses_;
};

}  // namespace framewise
