#pragma once

#include <optional>

#include "core/files.h"
#include "core/motion_series.h"

namespace framewise {

/// Finds the main actor in a video's first seconds: the body, nearest the middle, whose colours are always there and
/// always moving. Effects move but come and go; scenery stays but does not move. Empty where nothing moves.
[[nodiscard]] std::optional<Mark> find_actor(const Path& video);

}  // namespace framewise
