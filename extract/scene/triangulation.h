// Cuts a mesh's face into triangles, with GLU's tessellator. Assimp's own covers too much or too little of some concave
// faces, such as an L with a corner in the middle of a side.
#pragma once

#include <vector>

#include "core/vec3.h"

namespace framewise {

/// Adds three corners a triangle. The face may be concave, bent, crossed, or have holes that are joined to its outline
/// by a doubled edge. A point or a line adds nothing. Returns false if it cannot be cut up.
[[nodiscard]] bool triangulate(const std::vector<Vec3>& face, std::vector<Vec3>& triangles);

}  // namespace framewise
