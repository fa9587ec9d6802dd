// The one ruler for a body's path. Each measure is empty where the path does not show what is asked for.
#pragma once

#include <optional>

#include "core/body_path.h"

namespace framewise {

/// The points from `from` to `to` seconds, both included.
[[nodiscard]] BodyPath part_of(const BodyPath& path, double from, double to);

/// The level speed along the path, by a line through distance against time.
[[nodiscard]] std::optional<double> steady_speed(const BodyPath& path);

struct Burst {
    double speed = 0;
    double seconds = 0;
};

/// A stretch at one speed at the start of the path, after which the body settles to another.
[[nodiscard]] std::optional<Burst> opening_burst(const BodyPath& path);

/// The apex above the first point, by a parabola through the rising half of the flight and its top.
[[nodiscard]] std::optional<double> jump_height(const BodyPath& path);

/// The downward acceleration between leaving the first point's height and landing.
[[nodiscard]] std::optional<double> fall_gravity(const BodyPath& path);

}  // namespace framewise
