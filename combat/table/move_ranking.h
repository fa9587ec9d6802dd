// From all that the sources say of each move to one figure, with the others as cross-checks.
#pragma once

#include "combat/table/combat_table.h"

namespace framewise {

/// Each reading's and gap's owner is its move's title.
struct MoveFindings {
    Findings findings{};
    std::map<MoveName, std::vector<size_t>> places{};  ///< Of each move's readings.
};

struct RankedMoves : MoveFindings {
    CombatTable table{};
    std::vector<Standing> standings{};         ///< One for each reading, in the same order.
    std::vector<std::string> disagreements{};  ///< Each a sentence.
};

/// Sources rank clip, formula, recording, sheet. The best rank of which most readings agree gives a figure. Where that
/// leaves a range, a lesser rank that falls within it narrows it, and is then its source.
[[nodiscard]] RankedMoves rank_moves(MoveFindings found, double game_fps);

}  // namespace framewise
