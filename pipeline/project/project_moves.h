// A project's combat table, from all that was read of its sheets, recordings, clips and attacks.
#pragma once

#include "pipeline/batch/result_cache.h"
#include "pipeline/project/filmed_moves.h"
#include "pipeline/project/project.h"

namespace framewise {

struct ReadSheet {
    const SheetInput& entry;
    const FrameData& data;
    Input input;
};

struct MoveInputs {
    std::vector<ReadSheet> sheets;
    const CountSheet& counts;
    const std::vector<FilmedTake>& takes;
    const MoveClips& clips;
};

/// The project's own, or else that of its first recording of a move.
[[nodiscard]] double combat_rate(const Project& project, const CountSheet& counts,
                                 const std::vector<FilmedTake>& takes);

/// It has no moves if there are too many for a table, which is then a warning.
[[nodiscard]] RankedMoves rank_project_moves(const Project& project, const MoveInputs& inputs, ResultCache& cache,
                                             Diagnostics& diagnostics);

}  // namespace framewise
