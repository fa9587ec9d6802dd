// The library's front door: a project in, the table, the checks and the reference out.
#pragma once

#include <vector>

#include "core/error.h"
#include "locomotion/check/validator.h"
#include "pipeline/project.h"
#include "reference/history/history.h"
#include "reference/sheets/count_sheet.h"

namespace framewise {

struct RunResult {
    Findings findings;
    CountSheet counts;
    RankedTable ranked;
    History history;
    std::vector<Check> checks;
    std::vector<Path> written;
};

/// Reads every input, then writes `out_folder`, and the lock and the investigations beside the project. If an input
/// could not be read, a lock or investigations that exist are left as they are. Throws an `Error` where it cannot go
/// on.
[[nodiscard]] RunResult run_project(const Project& project, const Path& out_folder, Diagnostics& diagnostics);

}  // namespace framewise
