#pragma once

#include <vector>

namespace framewise {

/// The value that `share` (0 to 1) of the others lie under, interpolated. 0 for no values.
[[nodiscard]] double quantile(std::vector<double> values, double share);
[[nodiscard]] double median(std::vector<double> values);

}  // namespace framewise
