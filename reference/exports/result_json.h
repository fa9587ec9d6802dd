#pragma once

#include "combat/table/combat_diff.h"
#include "combat/table/move_ranking.h"
#include "core/json.h"
#include "locomotion/check/validator.h"
#include "locomotion/table/table_diff.h"

namespace framewise {

/// `readings.json`: every reading with its evidence and what became of it, the gaps, and the disagreements.
[[nodiscard]] Json readings_json(const Findings& findings, const RankedTable& ranked, const RankedMoves& moves = {});

[[nodiscard]] Json checks_json(const std::vector<Check>& checks);

/// `changes` are the values that moved, and `restated` those with only a new source or uncertainty.
[[nodiscard]] Json table_changes_json(const std::vector<TableChange>& changes);
[[nodiscard]] Json table_changes_json(const std::vector<MoveChange>& changes);

}  // namespace framewise
