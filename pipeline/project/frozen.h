#pragma once

#include "pipeline/project/run.h"

namespace framewise {

/// Adds a failure for each change that the lock or the investigations would have. It goes by what the files say and not
/// by their bytes, which a checkout on Windows changes.
void report_thawing(const Project& project, const std::optional<Table>& locked, const History& stored,
                    const RunResult& fresh, Diagnostics& diagnostics);

}  // namespace framewise
