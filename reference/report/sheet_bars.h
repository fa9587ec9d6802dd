#pragma once

#include "reference/sheets/sheet_report.h"

namespace framewise {

/// A sheet as a table with each move's startup, active and recovery ticks drawn to one scale, and what was found in it.
[[nodiscard]] std::string sheet_bars_html(const SheetReport& sheet);

}  // namespace framewise
