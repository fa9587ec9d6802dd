#include "pipeline/reads/counts.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"

namespace framewise {

std::vector<Count> keep_counts(Counted counted, const std::string& read, Recording& recording) {
    for (const std::string& why : counted.failures) recording.failures.push_back({read, why});
    recording.warnings.insert(recording.warnings.end(), counted.warnings.begin(), counted.warnings.end());
    return std::move(counted.counts);
}

Json ticks_json(const Count& count) {
    return count.pooled ? Json(count.pooled->ticks) : Json();
}

Json count_json(const Count& count, const std::string& name) {
    Json trials = Json::array();
    for (const CountTrial& trial : count.trials) {
        trials.push_back({{"from", trial.from},
                          {"to", trial.to},
                          {"ticks", trial.count.ticks},
                          {"low", trial.count.low},
                          {"high", trial.count.high},
                          {"hitlag", trial.hitlag},
                          {"corrected", trial.corrected},
                          {"flags", trial.flags()}});
    }
    return {{"name", name},
            {"ticks", ticks_json(count)},
            {"low", count.pooled ? Json(count.pooled->low) : Json()},
            {"high", count.pooled ? Json(count.pooled->high) : Json()},
            {"trials", trials}};
}

void add_disagreements(const std::vector<Count>& counts, const std::string& read, Json& json) {
    for (const Count& count : counts) {
        if (!count.pooled && !count.trials.empty())
            json["failures"].push_back({{"read", read}, {"why", count.title() + ": the trials disagree"}});
    }
}

std::string range_text(const TickCount& count) {
    return count.low == count.high ? "" : fmt::format("{} to {}", count.low, count.high);
}

std::string flags_text(const TickCount& count, std::vector<std::string> doubts) {
    std::erase(doubts, "");
    for (std::string& doubt : doubts) doubt.insert(0, "doubtful: ");
    return join(CountTrial{.count = count, .doubts = std::move(doubts)}.flags(), "; ");
}

std::string turn_text(const Turn& turn) {
    return fmt::format("{}{}{}", turn.frame, turn.doubt.empty() ? "" : "?", turn.corrected ? " (corrected)" : "");
}

}  // namespace framewise
