#pragma once

#include <vector>

#include "locomotion/table/table.h"
#include "reference/history/history.h"

namespace framewise {

/// One investigation for each topic, owner and kind of source that was read. Their ids have no number yet.
[[nodiscard]] std::vector<Investigation> investigate(const Findings& findings, const std::vector<Standing>& standings);

/// Whether it is one of ours about a figure of the combat table.
[[nodiscard]] bool is_of_a_move(const Investigation& entry);

/// Adds the investigations whose result or outcome is new, each superseding the one before it. One that is unchanged
/// only has its inputs brought up to date; one whose source is gone is superseded by nothing.
void record_investigations(std::vector<Investigation>& history, const std::vector<Investigation>& fresh);

}  // namespace framewise
