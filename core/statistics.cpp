#include "core/statistics.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace framewise {

double quantile(std::vector<double> values, double share) {
    if (values.empty()) return 0;
    const double place = share * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
    std::nth_element(values.begin(), below, values.end());
    if (below + 1 == values.end()) return *below;
    return std::lerp(*below, *std::min_element(below + 1, values.end()), place - std::floor(place));
}

double median(std::vector<double> values) {
    return quantile(std::move(values), 0.5);
}

}  // namespace framewise
