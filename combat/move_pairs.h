// Matches the moves of two versions of a sheet, so that they can be compared.
#pragma once

#include "core/signals/frame_sheet.h"

namespace framewise {

/// For each move of `after`, the place of the same move in `before`, if it is there. Moves are paired by character and
/// name, in any letter case and spacing. Several of one name are told apart by their other columns, and then by order.
[[nodiscard]] std::vector<std::optional<size_t>> pair_moves(const FrameSheet& before, const FrameSheet& after);

}  // namespace framewise
