#pragma once

#include "core/signals/frame_sheet.h"

namespace framewise {

/// Settles whose each move is, since one character's moves must not punish or link to another's. `sections` has the
/// titles over each move, by its entry in `places`. What is guessed at goes into the sheet's warnings.
void settle_characters(FrameSheet& sheet, const std::vector<std::vector<std::string>>& sections,
                       const std::vector<size_t>& places);

}  // namespace framewise
