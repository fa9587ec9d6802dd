// Plain measures of a body's path, which the figures are built from.
#pragma once

#include <optional>

#include "core/signals/body_path.h"

namespace framewise {

/// The points from `from` to `to` seconds, both included.
[[nodiscard]] BodyPath part_of(const BodyPath& path, double from, double to);

/// The level speed along the path, by a line through distance against time.
[[nodiscard]] std::optional<double> steady_speed(const BodyPath& path);

}  // namespace framewise
