// What `check` and `run` share.
#pragma once

#include "cli/commands.h"
#include "pipeline/check.h"

namespace framewise {

[[nodiscard]] EngineCheck engine_check_from(const EngineArguments& arguments);

/// If it was asked for.
void write_junit(const std::vector<Check>& checks, const EngineArguments& arguments, Diagnostics& diagnostics);

/// The first `most` of them, each figure with its source.
void print_moves(const CombatTable& table, size_t most);

}  // namespace framewise
