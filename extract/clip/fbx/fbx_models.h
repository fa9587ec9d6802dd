// An FBX's hierarchy. A model's transform is its translation, rotation and scaling, with the pivots, offsets and
// fixed turns that Maya and 3ds Max put round them.
#pragma once

#include "extract/clip/collider_mesh.h"
#include "extract/clip/fbx/fbx_layers.h"

namespace framewise {

class FbxModels {
public:
    /// Throws a `FileFault`.
    explicit FbxModels(const FbxObjects& objects);

    [[nodiscard]] const Rig& at_rest() const { return at_rest_; }
    [[nodiscard]] Rig animated(const FbxTakeLayers& take) const;
    [[nodiscard]] const FbxTargets& targets() const { return targets_; }
    /// The model that each node of the rig stands for.
    [[nodiscard]] const FbxRecord& record(int node) const { return *records_[static_cast<size_t>(node)]; }
    /// Where a model's mesh sits on it. Its children do not follow this.
    [[nodiscard]] Eigen::Affine3d node_from_mesh(int node) const;

private:
    struct Transform;

    void add_children(std::int64_t owner, int parent, std::map<std::int64_t, int>& nodes);

    const FbxObjects& objects_;
    Rig at_rest_;
    std::vector<const FbxRecord*> records_;
    std::vector<std::shared_ptr<const Transform>> transforms_;
    FbxTargets targets_;
};

}  // namespace framewise
