#pragma once

#include <optional>

#include "core/signals/clip.h"

namespace framewise {

/// The speed at which an in-place cycle would travel: a planted foot slides back under the body at that speed.
/// Empty where there are no feet, or they never move back together, as in an idle, a jump or a swim.
[[nodiscard]] std::optional<double> speed_from_planted_feet(const RootTrack& track);

}  // namespace framewise
