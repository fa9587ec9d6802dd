#pragma once

#include "extract/table/text_tables.h"

namespace framewise {

/// By its first bytes, whatever its name.
[[nodiscard]] bool is_a_workbook(const Path& file);

/// Every table of that kind in an .xlsx or an .ods: in the worksheet of that name, or with none in all that are not
/// hidden. Throws an `Error` that names the worksheet.
[[nodiscard]] TextTables read_workbook_tables(const Path& file, const TableKind& kind,
                                              const std::string& worksheet = "");

}  // namespace framewise
