#include "measure/motion/chain.h"

#include <cstdlib>

namespace framewise {

std::vector<double> solve_chain(const std::vector<Link>& links) {
    // Forwards, each value by all that comes up to it; then backwards, corrected by all that follows.
    std::vector<double> values(links.size());
    std::vector<double> weights(links.size());
    for (size_t i = 0; i < links.size(); ++i) {
        const Link& link = links[i];
        const double carried = i == 0 ? 0 : weights[i - 1] * link.step_weight / (weights[i - 1] + link.step_weight);
        weights[i] = carried + link.weight;
        if (weights[i] > 0)
            values[i] = ((i == 0 ? 0 : carried * (values[i - 1] + link.step)) + link.weight * link.value) / weights[i];
    }
    for (size_t i = links.size(); i-- > 1;) {
        const Link& link = links[i];
        values[i - 1] = (weights[i - 1] * values[i - 1] + link.step_weight * (values[i] - link.step)) /
                        (weights[i - 1] + link.step_weight);
    }
    return values;
}

}  // namespace framewise
