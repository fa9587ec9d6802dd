// What a project's recordings say of moves.
#pragma once

#include <set>

#include "combat/table/move_sources.h"
#include "pipeline/recording/summary.h"
#include "reference/sheets/count_sheet.h"

namespace framewise {

/// One for each of the count sheet's takes.
struct FilmedTake {
    Origin origin{};
    double game_fps = 60;
    std::vector<Prediction> predictions{};
    std::vector<Hitlag> hitlag{};  ///< The attacker's, kept only where there are predictions.
};

/// The places of the takes that show a move: by a `move` read, a count such as "N1-hitmark", or a named attack's
/// hitlag.
[[nodiscard]] std::set<size_t> takes_of_moves(const CountSheet& counts, const std::vector<FilmedTake>& takes);

/// `character` is whose the moves are of a take that names no one.
void add_filmed_moves(const CountSheet& counts, const std::vector<FilmedTake>& takes, const std::string& character,
                      double game_fps, MoveSources& sources);

}  // namespace framewise
