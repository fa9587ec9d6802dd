#include "measure/path/meter_measures.h"

#include <algorithm>

namespace framewise {

std::optional<double> steady_drain(const std::vector<Sample>& meter) {
    const auto empty = std::ranges::find_if(meter, [](const Sample& sample) { return sample.value <= 0; });
    const std::optional<PolynomialFit> line = fit_line({meter.begin() + (empty - meter.begin()) / 2, empty});
    return line ? std::optional(-line->slope) : std::nullopt;
}

double one_off_cost(const std::vector<Sample>& meter) {
    double cost = 0;
    for (size_t i = 1; i < meter.size(); ++i) cost = std::max(cost, meter[i - 1].value - meter[i].value);
    return cost;
}

std::optional<Refill> refill_after_cost(const std::vector<Sample>& meter) {
    const auto lowest = std::ranges::min_element(meter, {}, &Sample::value);
    if (lowest == meter.end()) return std::nullopt;
    std::vector<Sample> rising;
    std::copy_if(lowest, meter.end(), std::back_inserter(rising), [&](const Sample& sample) {
        return sample.value > lowest->value && sample.value < meter.back().value;
    });
    const std::optional<PolynomialFit> line = fit_line(rising);
    if (!line || line->slope <= 0) return std::nullopt;
    const double began = line->centre - (line->value - lowest->value) / line->slope;
    return Refill{line->slope, began - lowest->seconds};
}

}  // namespace framewise
