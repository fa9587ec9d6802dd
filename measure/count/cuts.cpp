#include "measure/count/cuts.h"

#include <algorithm>

namespace framewise {

std::vector<Turn> find_cuts(const std::vector<WorldChange>& world, const Timeline& timeline,
                            const CutOptions& options) {
    const std::vector<Moment>& moments = timeline.moments;
    const auto unlikeness = [&](size_t i) { return world[static_cast<size_t>(moments[i].frame)].unlikeness; };
    std::vector<Turn> cuts;
    for (size_t i = 1; i < moments.size(); ++i) {
        const float lead = unlikeness(i) - unlikeness(i - 1);
        if (unlikeness(i) < options.unrelated || lead < options.least_lead) continue;
        float lately = 0;
        for (size_t j = i - std::min(i, options.calm_pictures); j < i; ++j) lately = std::max(lately, unlikeness(j));
        const bool is_sure = unlikeness(i) >= options.surely_unrelated && unlikeness(i) - lately >= options.sure_lead;
        cuts.push_back({moments[i].frame, is_sure ? "" : "it may be a fast pan or an effect"});
    }
    return cuts;
}

}  // namespace framewise
