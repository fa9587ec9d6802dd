#pragma once

#include "extract/sheet/sheet_reading.h"
#include "extract/table/text_tables.h"

namespace framewise {

/// A spreadsheet saves a merged cell's text in its first row alone.
enum class MergedCells { None, Possible };

/// The moves of all the tables, each read under its own heading. Throws an `Error` if there is none.
[[nodiscard]] FrameSheet sheet_of_tables(TextTables tables, const std::string& file, const SheetReading& reading,
                                         MergedCells merged);

}  // namespace framewise
