#pragma once

#include <vector>

namespace framewise {

/// What is known of one of a row of values: itself, and its step from the one before. A weight is 1 over a variance.
struct Link {
    double value = 0;
    double weight = 0;
    double step = 0;
    double step_weight = 0;
};

/// The values that fit best. Each step's weight must be positive, and at least one value's.
[[nodiscard]] std::vector<double> solve_chain(const std::vector<Link>& links);

}  // namespace framewise
