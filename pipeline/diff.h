// What changed between two tables, or between two frame sheets. Each function throws an `Error` for a file at fault.
#pragma once

#include "combat/sheet_diff.h"
#include "combat/table/combat_diff.h"
#include "locomotion/table/table_diff.h"
#include "pipeline/sheets.h"

namespace framewise {

enum class ComparedKind { Sheets, Tables, CombatTables };

/// Two files of different kinds are an error.
[[nodiscard]] ComparedKind kind_of_both(const Path& before, const Path& after);

[[nodiscard]] std::vector<MoveChange> diff_combat_files(const Path& before, const Path& after);
[[nodiscard]] std::vector<TableChange> diff_table_files(const Path& before, const Path& after);

struct SheetPair {
    Path before;
    Path after;
    SheetManner manner{};
};

/// A column that only one of them has is a warning.
[[nodiscard]] SheetDiff diff_sheet_files(const SheetPair& sheets, const Batch& batch, Diagnostics& diagnostics);

}  // namespace framewise
