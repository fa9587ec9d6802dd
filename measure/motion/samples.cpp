#include "measure/motion/samples.h"

#include <algorithm>
#include <cmath>

namespace framewise {

std::vector<Sample> between(const std::vector<Sample>& samples, double from, double to) {
    const auto first = std::ranges::lower_bound(samples, from, {}, &Sample::seconds);
    return {first, std::ranges::upper_bound(first, samples.end(), to, {}, &Sample::seconds)};
}

std::vector<double> values_of(const std::vector<Sample>& samples) {
    std::vector<double> values;
    std::ranges::transform(samples, std::back_inserter(values), &Sample::value);
    return values;
}

double scatter_about(const PolynomialFit& fit, const std::vector<Sample>& samples) {
    double squares = 0;
    for (const Sample& sample : samples) squares += std::pow(sample.value - fit.at(sample.seconds), 2);
    return std::sqrt(squares / static_cast<double>(samples.size()));
}

}  // namespace framewise
