// A Kalman smoother for one value over time, of which both the value itself and its steps are measured.
#pragma once

#include <vector>

namespace framewise {

/// What one frame says of the value, and of its step from the frame before. A weight is 1 over a variance.
struct SeriesMeasurement {
    double value = 0;
    double weight = 0;
    double step = 0;
    double step_weight = 0;
};

/// The least-squares values. Each step's weight must be positive, and at least one value's.
[[nodiscard]] std::vector<double> smooth_series(const std::vector<SeriesMeasurement>& measurements);

}  // namespace framewise
