// Holds an engine to a combat table: each move is tried on hit, on block and on a whiff.
#pragma once

#include <set>

#include "combat/table/combat_table.h"
#include "core/check.h"
#include "engine/attack_trial.h"

namespace framewise {

/// A name is a figure's, a character's, a move's, or "character/move", in any letter case.
struct CombatOptions {
    std::set<std::string> required{};  ///< These fail where they would be skipped, or are not in the table.
    std::set<std::string> only{};      ///< If there are any, no other figure, or no other move, is checked or listed.
    double tolerance_share = 0;        ///< Of each value. With none, one tick off fails.
};

/// Whether the options may hold it.
[[nodiscard]] bool is_a_combat_name(const std::string& name, const CombatTable& table);

/// The engine is run once, and up to twice more for moves that outlast their trials.
[[nodiscard]] std::vector<Check> check_moves(const CombatTable& table, const AttackEngine& engine,
                                             const CombatOptions& options);

struct RecordedMoves {
    CombatTable table;
    std::vector<Check> unmeasured{};  ///< One that was required has failed.
};

/// Measures every figure of the table's moves, whatever it holds of them.
[[nodiscard]] RecordedMoves record_moves(const CombatTable& moves, const AttackEngine& engine,
                                         const CombatOptions& options);

}  // namespace framewise
