#pragma once

#include "measure/count/footage.h"

namespace framewise {

/// When the element is active. Each turn is on the first frame of its fade, whichever way that goes.
[[nodiscard]] std::vector<CueSpan> find_spans(const CueSeries& series);

/// A set replaces what it overlaps. False for a strike that meets nothing.
bool correct_spans(std::vector<CueSpan>& spans, const Correction& correction);

/// The same for onsets or cuts. A set puts one on its start, in place of any up to its end.
bool correct_turns(std::vector<Turn>& turns, const Correction& correction);

}  // namespace framewise
