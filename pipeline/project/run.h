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
    Batch batch{};           ///< Its cache is the run's to set.
    bool is_strict = false;  ///< Each finding of a sheet's lint, and each disagreement about a move, is a failure,
    std::vector<std::string> allowed{};  ///< except pitfalls of these kinds.
};

struct RunResult : Gathered {
    RankedTable ranked{};
    History history{};
    std::vector<Check> checks{};
    std::vector<Path> written{};
    std::vector<Problem> unread{};  ///< The errors that cost a part of it.
    std::optional<Table> kept{};    ///< The lock, where one of those has left it as it was.

    [[nodiscard]] bool is_of_moves_alone() const { return checks.empty() && !moves.table.moves.empty(); }
};

/// Reads every input, then writes the out folder, and the locks and the investigations beside the project. If an input
/// could not be read, a lock or investigations that exist are left as they are. Throws an `Error` where it cannot go
/// on.
[[nodiscard]] RunResult run_project(const Project& project, const RunOptions& options, Diagnostics& diagnostics);

/// As `note_failed_checks`. A project of moves alone has nothing for the reference controller to check, which is no
/// failure.
void note_run_checks(const RunResult& result, const Path& project, bool has_an_engine, Diagnostics& diagnostics);

}  // namespace framewise
