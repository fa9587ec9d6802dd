#pragma once

#include "locomotion/check/trial.h"
#include "locomotion/table/table.h"

namespace framewise {

/// The reference controller as an engine that ships with its own copy of this table.
[[nodiscard]] Engine reference_engine(Table table, Profile profile);

}  // namespace framewise
