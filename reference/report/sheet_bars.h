#pragma once

#include "reference/sheets/sheet_report.h"
#include "reference/templates/template.h"

namespace framewise {

/// A sheet with each move's startup, active and recovery ticks drawn to one scale, and what was found in it. The view
/// refers to the sheet.
[[nodiscard]] View sheet_bars_view(const SheetReport& sheet);

}  // namespace framewise
