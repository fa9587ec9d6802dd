#pragma once

#include "locomotion/table/table.h"

namespace framewise {

/// The five bodies with the published readings of their clips, as exact figures, and provisional values for the rest.
[[nodiscard]] Table published_table();

}  // namespace framewise
