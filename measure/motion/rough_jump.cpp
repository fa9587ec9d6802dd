#include "measure/motion/rough_jump.h"

#include <algorithm>

#include "core/statistics.h"
#include "measure/motion/path_figures.h"
#include "measure/motion/samples.h"

namespace framewise {

std::optional<RoughJump> find_rough_jump(const std::vector<Sample>& heights, const FlightOptions& options) {
    const auto top = std::ranges::max_element(heights, {}, &Sample::value);
    const double ground = quantile(values_of({heights.begin(), top + 1}), options.ground_quantile);
    if (top->value - ground < options.lowest_jump) return std::nullopt;
    const auto is_low = [&](const Sample& sample) {
        return sample.value < ground + (top->value - ground) * options.flight_start_share;
    };
    return RoughJump{ground,
                     std::vector<Sample>(std::find_if(std::reverse_iterator(top), heights.rend(), is_low).base(),
                                         std::find_if(top, heights.end(), is_low))};
}

}  // namespace framewise
