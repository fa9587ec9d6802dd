#include "measure/motion/smoother.h"

#include <cstdlib>

namespace framewise {

std::vector<double> smooth_series(const std::vector<SeriesMeasurement>& measurements) {
    // The forward filter uses all that comes up to each value. The backward pass corrects it by all that follows.
    std::vector<double> values(measurements.size());
    std::vector<double> weights(measurements.size());
    for (size_t i = 0; i < measurements.size(); ++i) {
        const SeriesMeasurement& measured = measurements[i];
        const double carried =
            i == 0 ? 0 : weights[i - 1] * measured.step_weight / (weights[i - 1] + measured.step_weight);
        weights[i] = carried + measured.weight;
        if (weights[i] > 0)
            values[i] = ((i == 0 ? 0 : carried * (values[i - 1] + measured.step)) + measured.weight * measured.value) /
                        weights[i];
    }
    for (size_t i = measurements.size(); i-- > 1;) {
        const SeriesMeasurement& measured = measurements[i];
        values[i - 1] = (weights[i - 1] * values[i - 1] + measured.step_weight * (values[i] - measured.step)) /
                        (weights[i - 1] + measured.step_weight);
    }
    return values;
}

}  // namespace framewise
