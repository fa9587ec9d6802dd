#pragma once

#include <vector>

#include "core/vec3.h"

namespace framewise {

struct PathPoint {
    double seconds = 0;
    Vec3 position;
};

/// Where a body's feet were over time, whether an engine traced them or a recording showed them.
using BodyPath = std::vector<PathPoint>;

}  // namespace framewise
