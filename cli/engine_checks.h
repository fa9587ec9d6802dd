// What `check` and `run` both do with an engine.
#pragma once

#include "cli/commands.h"
#include "pipeline/check.h"

namespace framewise {

[[nodiscard]] EngineCheck engine_check_from(const EngineArguments& arguments);

/// Adds a failure for each failed check, or one if nothing could be checked, and writes the JUnit file if one is named.
void report_checks(const std::vector<Check>& checks, const std::string& table, const EngineArguments& arguments,
                   Diagnostics& diagnostics);

}  // namespace framewise
