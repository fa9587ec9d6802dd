#include "pipeline/gcsim.h"

#include <algorithm>

#include <fmt/core.h>

#include "combat/frame_data.h"
#include "core/text.h"
#include "reference/exports/gcsim.h"

namespace framewise {
namespace {

/// Empty if no take names one. Throws an `Error` for two, and for a take on another clock than gcsim's.
std::string character_of(const Path& file, const CountSheet& counts, const std::vector<RecordingJob>& jobs) {
    std::string character;
    for (size_t i = 0; i < counts.takes.size(); ++i) {
        const Take& take = counts.takes[i];
        if (take.counts.empty()) continue;
        if (const auto rate = jobs.at(i).layers().find("gameFps"); rate && rate->number() != kTicksASecond)
            throw Error(file.generic_string(), fmt::format("not written: gcsim counts 60 ticks a second, and {} has {}",
                                                           take.label, rate->number()));
        if (character.empty()) character = take.character;
        if (!take.character.empty() && !same_ignoring_case(character, take.character))
            throw Error(file.generic_string(),
                        fmt::format("not written: it is for one character, and the takes are of {} and {}", character,
                                    take.character));
    }
    return character;
}

}  // namespace

void write_gcsim_file(const Path& file, const CountSheet& counts, const std::vector<RecordingJob>& jobs,
                      Diagnostics& diagnostics) {
    if (std::filesystem::exists(file) && !is_our_gcsim_source(read_head(file, kMebibyte)))
        throw Error(file.generic_string(), "not written: it is there already, and framewise did not write it");
    const std::string character = character_of(file, counts, jobs);
    std::vector<NamedCount> named;
    std::vector<std::string> remarks;
    for (const SheetItem& item : counts.items) {
        const Count& count = item.count;
        if (!count.pooled) {
            remarks.push_back(count.title() + " has no count, and is left out");
            continue;
        }
        named.push_back({count.name, count.figure, count.pooled->ticks});
        if (count.pooled->low != count.pooled->high)
            remarks.push_back(fmt::format("{} is taken as {}, and may be from {} to {}", count.title(),
                                          count.pooled->ticks, count.pooled->low, count.pooled->high));
        if (std::ranges::none_of(count.trials, &CountTrial::is_clean))
            remarks.push_back(count.title() + " rests on flagged trials alone");
    }
    Kit kit = kit_of(named);
    kit.remarks.insert(kit.remarks.begin(), remarks.begin(), remarks.end());
    for (const std::string& remark : kit.remarks) diagnostics.warnings.push_back({file.generic_string(), remark});
    if (kit.actions.empty())
        throw Error(file.generic_string(),
                    "not written: no count is named for an action, as N1-hitmark and Q-Walk are");
    const Path folder = std::filesystem::absolute(file).lexically_normal().parent_path();
    write_atomically(file, gcsim_source(kit, character.empty() ? folder.filename().string() : character));
}

}  // namespace framewise
