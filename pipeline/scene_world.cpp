#include "pipeline/scene_world.h"

#include "extract/scene/scene_mesh.h"

namespace framewise {

World read_world(const std::filesystem::path& scene, const std::function<bool(const std::string&)>& is_climbable,
                 std::optional<double> water_level) {
    // Two meshes, not one a node: each has a tree of its own, but the world tries them in turn.
    std::vector<Vec3> climbable;
    std::vector<Vec3> other;
    for_each_scene_node(scene, [&](const SceneNode& node) {
        if (node.corners.empty()) return;
        std::vector<Vec3>& corners = is_climbable(node.name) ? climbable : other;
        corners.insert(corners.end(), node.corners.begin(), node.corners.end());
    });
    World world({}, water_level);
    world.add_mesh(climbable, true);
    world.add_mesh(other, false);
    return world;
}

}  // namespace framewise
