#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/files.h"
#include "core/surface.h"

namespace framewise {

constexpr size_t kMostSceneTriangles = 20'000'000;

/// An exported world, in metres with Y up.
struct Scene {
    std::shared_ptr<const Surface> surface;
    /// Each named node's origin; or, for a mesh that the file gives no place of its own, its middle.
    std::multimap<std::string, Vec3> places;
};

/// Throws an `Error`.
[[nodiscard]] Scene read_scene(const Path& file);

}  // namespace framewise
