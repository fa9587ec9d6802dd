#pragma once

#include <string>

#include "core/files.h"

namespace framewise {

/// Checks that a BVH holds as many frames as it says, and returns it with decimal commas as points.
/// Assimp would reserve memory for whatever count the header claims. Throws an `Error`.
[[nodiscard]] std::string clean_bvh(std::string text, const Path& file);

}  // namespace framewise
