// What changed between two tables, or between two frame sheets. Each function throws an `Error` for a file at fault.
#pragma once

#include "combat/sheet_diff.h"
#include "locomotion/table/table_diff.h"
#include "pipeline/batch/tasks.h"

namespace framewise {

/// False if both are sheets. One of each is an error.
[[nodiscard]] bool are_both_tables(const Path& before, const Path& after);

[[nodiscard]] std::vector<TableChange> diff_table_files(const Path& before, const Path& after);

struct SheetPair {
    Path before;
    Path after;
    std::string encoding{};
    std::vector<std::string> convention{};  ///< As for `set_convention`.
};

/// A column that only one of them has is a warning.
[[nodiscard]] SheetDiff diff_sheet_files(const SheetPair& sheets, const Batch& batch, Diagnostics& diagnostics);

}  // namespace framewise
