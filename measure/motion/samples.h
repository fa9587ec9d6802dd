// Rows of samples in the order of their times, of a path or of a meter.
#pragma once

#include <vector>

#include "measure/path/polynomial_fit.h"

namespace framewise {

/// Those from `from` to `to` seconds, both included.
[[nodiscard]] std::vector<Sample> between(const std::vector<Sample>& samples, double from, double to);
[[nodiscard]] std::vector<double> values_of(const std::vector<Sample>& samples);
/// The root mean square of the samples' distances from the fit.
[[nodiscard]] double scatter_about(const PolynomialFit& fit, const std::vector<Sample>& samples);

}  // namespace framewise
