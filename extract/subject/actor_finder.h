#pragma once

#include <vector>

#include "core/files.h"
#include "core/signals/motion_series.h"

namespace framewise {

/// Finds the one or two main actors in a video's first seconds: the bodies, nearest the middle, whose colours are
/// always there and always moving. Effects move but come and go; scenery stays but does not move. None if nothing
/// moves.
[[nodiscard]] std::vector<Mark> find_actors(const Path& video);

}  // namespace framewise
