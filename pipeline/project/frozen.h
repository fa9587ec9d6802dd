#pragma once

#include "pipeline/project/kept_file.h"
#include "pipeline/project/run.h"

namespace framewise {

/// Adds a failure for each change that the lock or the investigations would have. It goes by what the files say and not
/// by their bytes, which a checkout on Windows changes.
void report_thawing(const Project& project, const std::optional<Table>& locked, const History& stored,
                    const RunResult& fresh, Diagnostics& diagnostics);

/// The same for the combat table. If there is no lock, that is a failure only where `is_expected`, and otherwise a
/// warning.
void report_combat_thawing(const KeptFile& lock, const CombatTable& fresh, bool is_expected, Diagnostics& diagnostics);

}  // namespace framewise
