#pragma once

#include "core/signals/clip.h"
#include "reference/templates/template.h"

namespace framewise {

/// A plot of how far a clip's root has gone, level and up, for an SVG figure of the report.
[[nodiscard]] View root_curve_view(const RootTrack& clip);

}  // namespace framewise
