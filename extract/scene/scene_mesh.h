#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/files.h"
#include "core/signals/surface.h"

namespace framewise {

constexpr size_t kMostSceneTriangles = 20'000'000;

/// An exported world, in metres with Y up.
struct Scene {
    std::shared_ptr<const Surface> surface;
    /// Each named node's origin; or, for a mesh that the file gives no place of its own, its middle.
    std::multimap<std::string, Vec3> places;
};

struct SceneNode {
    std::string name;
    Vec3 place;
    std::vector<Vec3> corners;  ///< Three a triangle, in the world.
};

/// Both throw an `Error`.
[[nodiscard]] Scene read_scene(const Path& file);
void for_each_scene_node(const Path& file, const std::function<void(const SceneNode&)>& use);

}  // namespace framewise
