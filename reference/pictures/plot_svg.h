#pragma once

#include "reference/pictures/plot.h"
#include "reference/templates/template.h"

namespace framewise {

/// The plot for an <svg>: `width`, `height`, `paths` of `class`, `d` and `thickness`, and `labels` of `x`, `y`,
/// `anchor` and `text`. A path's class is its pen, and the page's style gives the colours.
[[nodiscard]] View svg_view(const Plot& plot);

}  // namespace framewise
