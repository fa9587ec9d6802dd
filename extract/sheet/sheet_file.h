#pragma once

#include "core/files.h"
#include "extract/sheet/sheet_reading.h"

namespace framewise {

/// A workbook, CSV, TSV, Markdown, MediaWiki or JSON, told apart by content; or what `measure --json` printed. Throws
/// an `Error`.
[[nodiscard]] FrameSheet read_sheet(const Path& file, const SheetReading& reading = {});

}  // namespace framewise
