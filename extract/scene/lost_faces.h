#pragma once

#include <assimp/scene.h>

#include "core/files.h"

namespace framewise {

/// Throws an `Error` for a file of which Assimp leaves faces out, and says nothing: a hole in the floor would follow.
void require_every_face(const Path& file, const aiScene& loaded);

}  // namespace framewise
