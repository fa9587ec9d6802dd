// Measures of a stamina meter's level over time.
#pragma once

#include <optional>
#include <vector>

#include "measure/path/polynomial_fit.h"

namespace framewise {

/// The cost a second over the second half of the time before the meter empties, which leaves out any one-off cost.
[[nodiscard]] std::optional<double> steady_drain(const std::vector<Sample>& meter);

/// The largest fall from one sample to the next.
[[nodiscard]] double one_off_cost(const std::vector<Sample>& meter);

struct Refill {
    double per_second = 0;
    double delay = 0;  ///< Seconds from the last cost to the start of the refill.
};

/// The refill that follows the meter's lowest point.
[[nodiscard]] std::optional<Refill> refill_after_cost(const std::vector<Sample>& meter);

}  // namespace framewise
