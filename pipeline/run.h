// The library's front door: a project in, the table, the checks and the reference out.
#pragma once

#include <vector>

#include "core/error.h"
#include "pipeline/check.h"
#include "pipeline/project.h"
#include "reference/history/history.h"
#include "reference/sheets/count_sheet.h"
#include "reference/sheets/sheet_report.h"

namespace framewise {

struct RunOptions {
    Path out = "out";
    EngineCheck check{};
    /// Nothing is written, and each change that the lock or the investigations would have had is a failure.
    bool frozen = false;
};

struct RunResult {
    Findings findings;
    CountSheet counts;
    std::vector<SheetReport> sheets;  ///< The project's, and then one of the moves that were counted, if any were.
    RankedTable ranked;
    History history;
    std::vector<Check> checks;
    std::vector<Path> written;
};

/// Reads every input, then writes the out folder, and the lock and the investigations beside the project. If an input
/// could not be read, a lock or investigations that exist are left as they are. Throws an `Error` where it cannot go
/// on.
[[nodiscard]] RunResult run_project(const Project& project, const RunOptions& options, Diagnostics& diagnostics);

}  // namespace framewise
