#pragma once

#include <string>

#include "extract/clip/rig.h"

namespace framewise {

/// Turns a rig whose format states no up axis to Y up. `given` is one of `up_axis_names()`. Without it the axis is
/// Y, or Z where the skeleton plainly stands along that; anything less plain is noted, or put in doubt.
void stand_upright(Rig& rig, const Rig& at_rest, const std::string& given);

}  // namespace framewise
