#include "cli/count_output.h"

#include <set>

#include <fmt/core.h>

#include "cli/terminal.h"
#include "core/text.h"

namespace framewise {
namespace {

std::string pooled_text(const std::optional<TickCount>& pooled) {
    if (!pooled) return "-";
    return pooled->low == pooled->high ? std::to_string(pooled->ticks)
                                       : fmt::format("{} ({} to {})", pooled->ticks, pooled->low, pooled->high);
}

}  // namespace

void print_sheet(const CountSheet& sheet) {
    if (sheet.items.empty()) return;
    Rows rows{{"item", "count", "ticks", "trials"}};
    for (const SheetItem& item : sheet.items) {
        std::vector<std::string> trials;
        for (const CountTrial& trial : item.count.trials)
            trials.push_back(fmt::format("{}{}", trial.count.ticks, trial.flags().empty() ? "" : "?"));
        rows.push_back({item.label, item.count.title(), pooled_text(item.count.pooled),
                        trials.empty() ? "none" : join(trials, ", ")});
    }
    print_line("");
    print_table(rows);
    std::set<std::string> videos;
    for (const Retake& retake : retakes(sheet)) videos.insert(sheet.takes[retake.take].video.generic_string());
    if (!videos.empty()) print_line("Record again: " + join({videos.begin(), videos.end()}, ", "));
}

}  // namespace framewise
