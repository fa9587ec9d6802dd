// The checks in the report. A pass against a provisional value says nothing of the game, so it is shown and counted
// apart from the other passes.
#pragma once

#include "locomotion/check/validator.h"
#include "reference/templates/template.h"

namespace framewise {

/// `finding`, and a `verdict` of `kind` and `words`.
[[nodiscard]] View check_view(const Check& check);

/// The counts for the summary, the `tally`, and the checks in `groups` by verdict, failures first. `panel_of` gives the
/// id of the panel of a check's value, or nothing.
[[nodiscard]] View checks_view(const std::vector<Check>& checks,
                               const std::function<std::string(const Check&)>& panel_of);

}  // namespace framewise
