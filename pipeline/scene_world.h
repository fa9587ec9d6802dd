#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "locomotion/controller/world.h"

namespace framewise {

/// An exported scene's meshes, in any format that Assimp reads, as a world for the controller. `is_climbable` is asked
/// about each node's name. Throws an `Error`.
[[nodiscard]] World read_world(const std::filesystem::path& scene,
                               const std::function<bool(const std::string&)>& is_climbable,
                               std::optional<double> water_level = {});

}  // namespace framewise
