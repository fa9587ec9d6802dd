#pragma once

#include <string>
#include <vector>

#include "combat/table/move_ranking.h"
#include "locomotion/check/validator.h"
#include "locomotion/table/table.h"
#include "reference/history/history.h"

namespace framewise {

/// `reference.md`: the table, the reason for each number, and what is still open.
[[nodiscard]] std::string reference_page(const Profile& profile, const RankedTable& ranked, const Findings& findings,
                                         const History& history, const std::vector<Check>& checks,
                                         const RankedMoves& moves = {});

}  // namespace framewise
