// Figures of a path that was recovered from a recording. It is noisy, and follows the chest, which sways and leans.
#pragma once

#include "measure/motion/path_figure.h"

namespace framewise {

struct FilmedOptions {
    double smoothing_seconds = 0.05;  ///< Either way.
    double pose_metres = 0.04;        ///< By which the chest rides otherwise in the air, 19 times in 20.
    double lean_metres = 0.12;        ///< By which it stands otherwise after a move than before.
    double least_move_metres = 0.3;
    double rest_seconds = 0.2;   ///< For which the body must be seen still.
    double moving_share = 0.15;  ///< Of the greatest speed. Under it is sway.
    double most_scatter = 0.06;  ///< Of a jump's height.
};

/// `ground`, `rise` and `seconds`, from one rest to another.
[[nodiscard]] Figures filmed_move(const BodyPath& path, const FilmedOptions& options = {});

/// `secondsToSpeed` or `secondsToStop`, as a bracket. A recording does not show the input, so any lag is left out.
[[nodiscard]] Figures filmed_response(const BodyPath& path, FigureKind kind, const FilmedOptions& options = {});

/// `apex`, `gravity`, `fallGravity` and `airSeconds` of a jump, as two half parabolas that meet at its top.
[[nodiscard]] Figures filmed_two_sided_jump(const BodyPath& path, const FilmedOptions& options = {});

}  // namespace framewise
