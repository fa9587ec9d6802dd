// Figures of a path that is exact, so that it is read step by step, with no smoothing.
#pragma once

#include "measure/motion/path_figure.h"

namespace framewise {

/// Shares are of the greatest speed in the motion.
struct TracedOptions {
    double still_speed = 0.01;         ///< m/s. A body that rests on a physics floor jitters less.
    double moving_share = 0.01;        ///< Under it, a speed that dies away for ever has ended.
    double steady_band = 0.02;         ///< A steady speed stays within this share of itself,
    double least_steady_share = 0.25;  ///< for this share of the motion. A free fall does so for 4% of it.
    /// Near the apex many games lighten gravity, and near their terminal speed they cap it. A fit leaves out both.
    double apex_share = 0.2;
    double terminal_share = 0.97;
    double most_scatter = 0.02;    ///< Of the height that a parabola is fitted over.
    double most_unevenness = 0.2;  ///< Of a clip's gravity, between the thirds of its rise or descent.
};

[[nodiscard]] Figures traced_rate(const BodyPath& path, FigureKind kind, const PathContext& context,
                                  const TracedOptions& options = {});
/// `ground`, `rise` and `seconds`.
[[nodiscard]] Figures traced_move(const BodyPath& path, const PathContext& context, const TracedOptions& options = {});
/// `secondsToSpeed` or `secondsToStop`.
[[nodiscard]] Figures traced_response(const BodyPath& path, FigureKind kind, const PathContext& context,
                                      const TracedOptions& options = {});
/// `apex`, `airSeconds`, `gravity`, `fallGravity` or `endFallSpeed`.
[[nodiscard]] Figures traced_flight(const BodyPath& path, FigureKind kind, const PathContext& context,
                                    const TracedOptions& options = {});

}  // namespace framewise
