// The one ruler for a body's path, whether a recording showed it or an engine traced it. A path may be noisy and have a
// run-up. Each interval holds the fit's own error only.
#pragma once

#include "core/signals/body_path.h"
#include "core/signals/surface.h"
#include "measure/motion/figure.h"
#include "measure/motion/samples.h"

namespace framewise {

enum class Direction { Level, Up, Down, Along };

/// How far a move, or how fast a velocity, goes in that direction.
[[nodiscard]] double extent_of(Vec3 move, Direction direction);

/// A filmed path is smoothed before a short action is looked for in it. A traced one is exact, and is not.
enum class Grain { Filmed, Traced };

/// Against time, from a line through the points within `reach` seconds either way.
[[nodiscard]] std::vector<Sample> speeds_of(const BodyPath& path, Direction direction, double reach);
[[nodiscard]] std::vector<Sample> heights_of(const BodyPath& path);

/// The speed over the stretch in which it is steady, without the run-up and the stop.
[[nodiscard]] Figures steady_figure(const BodyPath& path, Direction direction, FigureKind kind);
[[nodiscard]] Figures dash_figures(const BodyPath& path, Grain grain = Grain::Filmed);
[[nodiscard]] Figures climb_jump_figures(const BodyPath& path, Grain grain = Grain::Filmed);

[[nodiscard]] Figures jump_figures(const BodyPath& path);
[[nodiscard]] Figures fall_figure(const BodyPath& path);
/// The height at which a fall is first checked: the glider opens no lower.
[[nodiscard]] Figures glider_figure(const BodyPath& path, const Surface& ground);

/// Brackets, from the scene along the path: the most that was passed, and the least that stopped the body.
[[nodiscard]] Figures step_figure(const BodyPath& path, const Surface& scene);
[[nodiscard]] Figures slope_figure(const BodyPath& path, const Surface& scene);
[[nodiscard]] Figures wade_figure(const BodyPath& path, const Surface& scene, double water_level);

}  // namespace framewise
