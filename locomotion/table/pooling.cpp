#include "locomotion/table/pooling.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/text.h"

namespace framewise {
namespace {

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

/// The interval with room for an error that its source did not know of.
Estimate stretched(Estimate estimate) {
    // Trials of one action differ by a few percent; a walk and a run, or standing and crouching, by far more.
    constexpr double kScatterShare = 0.025;
    // Two of these are half of the table's last digit.
    constexpr double kLeastRoom = 0.0025;
    const double room =
        std::max({estimate.uncertainty().value_or(0), kScatterShare * std::abs(estimate.value), kLeastRoom});
    if (estimate.low) *estimate.low -= room;
    if (estimate.high) *estimate.high += room;
    return estimate;
}

/// The one that is nearest their mean, or the lower of two, with an interval that holds them all.
Estimate most_central(const std::vector<Estimate>& estimates) {
    constexpr int kDecimals = 9;  // So that rounding noise, which follows their order, breaks no tie.
    const double mean = weighted_mean(estimates).value;
    const double value =
        std::ranges::min(estimates, {}, [&](const Estimate& estimate) {
            return std::tuple{estimate.bracket, rounded(std::abs(estimate.value - mean), kDecimals), estimate.value};
        }).value;
    double reach = 0;
    for (const Estimate& estimate : estimates) {
        reach = std::max(
            {reach, value - estimate.low.value_or(estimate.value), estimate.high.value_or(estimate.value) - value});
    }
    return Estimate::around(value, reach);
}

}  // namespace

Estimate intersection(const std::vector<Estimate>& estimates) {
    std::optional<double> low;
    std::optional<double> high;
    for (const Estimate& estimate : estimates) {
        if (estimate.low) low = std::max(*estimate.low, low.value_or(*estimate.low));
        if (estimate.high) high = std::min(*estimate.high, high.value_or(*estimate.high));
    }
    return Estimate::between(low, high);
}

bool all_agree(const std::vector<Estimate>& estimates) {
    const Estimate shared = intersection(estimates);
    return agree(shared, shared);
}

std::optional<Estimate> pool(const std::vector<Estimate>& estimates) {
    if (estimates.empty()) return std::nullopt;
    if (estimates.size() == 1) return estimates.front();
    if (!all_agree(estimates)) {
        std::vector<Estimate> roomy;
        std::ranges::transform(estimates, std::back_inserter(roomy), stretched);
        return all_agree(roomy) ? std::optional(most_central(estimates)) : std::nullopt;
    }
    std::vector<Estimate> values;
    std::vector<Estimate> brackets;
    for (const Estimate& estimate : estimates) (estimate.bracket ? brackets : values).push_back(estimate);
    if (values.empty()) return intersection(brackets);
    // A figure that is exact, and that the others allow, is not moved by them.
    if (const auto exact = std::ranges::find(values, std::optional(0.0), &Estimate::uncertainty); exact != values.end())
        return *exact;
    const Estimate mean = weighted_mean(values);
    if (brackets.empty()) return mean;

    // The brackets cut the mean's interval short. Should the two miss each other, the nearest allowed value is taken.
    const Estimate allowed = intersection(brackets);
    const auto allow = [&](double x) {
        return std::min(std::max(x, allowed.low.value_or(x)), allowed.high.value_or(INFINITY));
    };
    if (!agree(mean, allowed)) return Estimate::around(allow(mean.value), *mean.uncertainty());
    return Estimate{allow(mean.value), allow(*mean.low), allow(*mean.high), false};
}

}  // namespace framewise
