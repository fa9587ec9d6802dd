// Finds a HUD element's two looks, and places every frame between them. Each sharp change in the box suggests a pair
// of looks. The frames are sorted into the two and averaged, which wipes out the world behind, and a pair stands if
// the element itself differs between the averages.
#pragma once

#include "core/signals/cue_series.h"
#include "extract/cue/cue_probe.h"

namespace framewise {

[[nodiscard]] CueSeries read_levels(const CueProbe& probe);

}  // namespace framewise
