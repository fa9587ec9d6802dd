#pragma once

#include "reference/sheets/count_sheet.h"

namespace framewise {

/// The pooled counts of a batch, and the takes to record again.
void print_sheet(const CountSheet& sheet);

}  // namespace framewise
