// A project in, the table, the checks and the reference out.
#pragma once

#include "pipeline/check.h"
#include "pipeline/project/gather.h"
#include "reference/history/history.h"

namespace framewise {

struct RunOptions {
    Path out = "out";
    EngineCheck check{};
    /// Nothing is written, and each change that the lock or the investigations would have had is a failure.
    bool frozen = false;
    Batch batch{};  ///< Its cache is the run's to set.
};

struct RunResult : Gathered {
    RankedTable ranked{};
    History history{};
    std::vector<Check> checks{};
    std::vector<Path> written{};
};

/// Reads every input, then writes the out folder, and the lock and the investigations beside the project. If an input
/// could not be read, a lock or investigations that exist are left as they are. Throws an `Error` where it cannot go
/// on.
[[nodiscard]] RunResult run_project(const Project& project, const RunOptions& options, Diagnostics& diagnostics);

}  // namespace framewise
