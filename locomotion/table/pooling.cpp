#include "locomotion/table/pooling.h"

#include <algorithm>
#include <cmath>

namespace framewise {
namespace {

bool all_agree(const std::vector<Estimate>& estimates) {
    return std::ranges::all_of(estimates, [&](const Estimate& a) {
        return std::ranges::all_of(estimates, [&](const Estimate& b) { return agree(a, b); });
    });
}

Estimate weighted_mean(const std::vector<Estimate>& values) {
    // A figure given with no uncertainty is taken as good to the table's last digit, not as infinitely heavy.
    constexpr double kUnstated = 0.005;
    double weights = 0;
    double sum = 0;
    double tightest = INFINITY;
    for (const Estimate& estimate : values) {
        const double uncertainty = estimate.uncertainty().value_or(0);
        const double weight = std::pow(uncertainty > 0 ? uncertainty : kUnstated, -2);
        weights += weight;
        sum += weight * estimate.value;
        tightest = std::min(tightest, uncertainty);
    }
    return Estimate::around(sum / weights, std::min(tightest, 1 / std::sqrt(weights)));
}

Estimate intersection(const std::vector<Estimate>& brackets) {
    std::optional<double> low;
    std::optional<double> high;
    for (const Estimate& bracket : brackets) {
        if (bracket.low) low = std::max(*bracket.low, low.value_or(*bracket.low));
        if (bracket.high) high = std::min(*bracket.high, high.value_or(*bracket.high));
    }
    return Estimate::between(low, high);
}

}  // namespace

Estimate pool(const std::vector<Estimate>& estimates) {
    if (estimates.size() == 1) return estimates.front();
    std::vector<Estimate> values;
    std::vector<Estimate> brackets;
    for (const Estimate& estimate : estimates) (estimate.bracket ? brackets : values).push_back(estimate);

    if (!all_agree(estimates)) {
        double low = INFINITY;
        double high = -low;
        for (const Estimate& estimate : estimates) {
            low = std::min(low, estimate.low.value_or(estimate.value));
            high = std::max(high, estimate.high.value_or(estimate.value));
        }
        if (values.empty()) return Estimate::between(low, high);
        const double mean = weighted_mean(values).value;
        return Estimate::around(mean, std::max(mean - low, high - mean));
    }
    if (values.empty()) return intersection(brackets);
    const Estimate mean = weighted_mean(values);
    if (brackets.empty()) return mean;

    // The brackets cut the mean's interval short. Should the two miss each other, the nearest allowed value is taken.
    const Estimate allowed = intersection(brackets);
    const auto allow = [&](double x) {
        return std::min(std::max(x, allowed.low.value_or(x)), allowed.high.value_or(INFINITY));
    };
    if (!agree(mean, allowed)) return Estimate::around(allow(mean.value), *mean.uncertainty());
    return {allow(mean.value), allow(*mean.low), allow(*mean.high), false};
}

}  // namespace framewise
