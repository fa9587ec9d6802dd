// Assimp believes the counts in a damaged file, and can crash, loop or allocate without end.
#pragma once

#include <vector>

#include "core/worker_pool.h"
#include "extract/scene/scene_mesh.h"

namespace framewise {

/// For a worker that gives Assimp these files, some of which may not exist. Real ones take under a tenth of it.
[[nodiscard]] WorkerLimits assimp_limits(const std::vector<Path>& files);

/// Reads it in a worker first, once for each state of the file, and throws an `Error` if that does not survive.
[[nodiscard]] Scene read_guarded_scene(const Path& file);

}  // namespace framewise
