#pragma once

#include "combat/table/move_ranking.h"
#include "pipeline/project/inputs.h"
#include "reference/sheets/sheet_report.h"

namespace framewise {

/// All that a project's inputs say, before its locomotion is ranked.
struct Gathered {
    Findings findings{};
    CountSheet counts{};
    std::vector<SheetReport> sheets{};  ///< The project's, and then one of the moves that were counted, if any were.
    std::map<std::string, RootTrack> curves{};  ///< The takes that readings name as exhibits.
    RankedMoves moves{};
};

/// The batch must have a cache.
[[nodiscard]] Gathered gather(const Project& project, const ProjectInputs& inputs, const Batch& batch,
                              Diagnostics& diagnostics);

}  // namespace framewise
