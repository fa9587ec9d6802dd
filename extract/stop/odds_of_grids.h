#pragma once

#include "model/example.h"
#include "model/hitlag_model.h"

namespace framewise {

/// What the model says of grids that were kept. A sample's frame is its grid's number.
[[nodiscard]] StopSeries odds_of_grids(const HitlagModel& model, const Example& example);

}  // namespace framewise
