// The combat table, as the report and the reference both lay it out.
#pragma once

#include "combat/table/move_ranking.h"
#include "reference/templates/template.h"

namespace framewise {

/// `rate`, the `figures` that any move has, and `moves`: each with its `title`, its `panel` and a cell for each figure.
/// It is false if there are no moves, and refers to them. `panels` has an id for each move, in order, or none.
[[nodiscard]] View moves_view(const RankedMoves& moves, std::vector<std::string> panels = {});

}  // namespace framewise
