#pragma once

#include "core/json.h"

namespace framewise {

/// A scene for the page to draw: `corners`, nine numbers a triangle; `nodes`, each a `name` and its count of
/// `triangles`; and the count of those that are `leftOut` of a large one, which are its smallest nodes'. Throws an
/// `Error`.
[[nodiscard]] Json scene_mesh_json(const Path& file);

}  // namespace framewise
