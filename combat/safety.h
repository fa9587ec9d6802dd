// Which moves are safe on block. That depends on the game: in Tekken nothing punishes -9.
#pragma once

#include "combat/frame_data.h"

namespace framewise {

/// The options' own thresholds; or else the usual ones, unless the defender's fastest move shows that they are wrong.
[[nodiscard]] SafetyRule safety_rule(const FrameData& defender, const SheetOptions& options);

void judge_safety(FrameData& data, const SafetyRule& rule);

}  // namespace framewise
