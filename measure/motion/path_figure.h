// One figure of a path, by its kind. A clip's root, a recording's path and an engine's trace all come through here.
#pragma once

#include "core/figure_kind.h"
#include "measure/motion/path_figures.h"

namespace framewise {

struct PathContext {
    Grain grain = Grain::Traced;
    /// When the input began, and when it was let go. Only a trial knows these; otherwise the motion itself tells.
    std::optional<double> input_seconds{};
    std::optional<double> release_seconds{};
    /// The path may begin or end in motion, as a clip's does. Otherwise it must show the body at rest on both sides.
    bool is_whole_action = false;
};

/// The one figure, or why the path does not show it. For the kinds that need nothing but the path.
[[nodiscard]] Figures path_figure(FigureKind kind, const BodyPath& path, const PathContext& context);

/// Which way a steady rate goes.
[[nodiscard]] Direction direction_of(FigureKind rate);

}  // namespace framewise
