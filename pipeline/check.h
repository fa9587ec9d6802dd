#pragma once

#include <vector>

#include "core/error.h"
#include "core/files.h"
#include "engine/program_engine.h"
#include "locomotion/check/validator.h"

namespace framewise {

struct EngineCheck {
    CheckOptions options{};
    std::optional<EngineProgram> program{};  ///< The reference controller if empty.
    bool sends_table = false;
    /// Steps a second. Without it, a recorded table's own rate is used, or else the options'.
    std::optional<double> rate{};
};

/// Holds an engine to a table. `profile` gives the values that the table leaves out. Throws an `Error` if the engine is
/// a program that fails.
[[nodiscard]] std::vector<Check> check_table(const Table& table, const Profile& profile, const EngineCheck& check);

/// Measures the program for every field of the profile, and writes the table to `file`. What could not be measured is a
/// warning. Throws an `Error` if the program fails, or if nothing could be measured.
[[nodiscard]] Table record_table_file(const Path& file, const std::string& profile_name, const EngineCheck& check,
                                      Diagnostics& diagnostics);

/// Adds a failure about `table` for each failed check, or one if nothing could be checked.
void note_failed_checks(const std::vector<Check>& checks, const std::string& table, Diagnostics& diagnostics);

/// `check_table` for a table file; an empty path means the lock in the current folder.
[[nodiscard]] std::vector<Check> check_table_file(const Path& file, const std::string& profile,
                                                  const EngineCheck& check);

}  // namespace framewise
