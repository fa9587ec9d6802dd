// Whole projects and their tables. pipeline/api/ has the calls for single files and engines.
// Each function throws an `Error` for a file that it cannot go on without.
#pragma once

#include <filesystem>
#include <string>

#include "core/error.h"
#include "engine/trial.h"

namespace framewise {

/// One body type's values and the stamina, from a table such as the lock, for a `Controller`. What the table leaves out
/// is provisional.
[[nodiscard]] Controller::Constants read_constants(const std::filesystem::path& table, const std::string& body);

/// Measures an engine that lives in this process, as `framewise check` does. Each failed check is one of the
/// `failures`, as is a run in which nothing could be checked, and each skipped one is a warning.
[[nodiscard]] Diagnostics check_against_table(const std::filesystem::path& table, const Engine& engine,
                                              double step_seconds = 1.0 / 60);

/// Does what `framewise run` does. Its workers are this program, started again: see docs/library.md.
[[nodiscard]] Diagnostics run_project_file(const std::filesystem::path& project, const std::filesystem::path& out);

}  // namespace framewise
