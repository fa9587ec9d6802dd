#pragma once

#include <vector>

#include "combat/check/combat_check.h"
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

/// One check's options, for each of the two tables. A table that is not there, or of which `only` names nothing, has
/// none.
struct SplitCheck {
    std::optional<EngineCheck> locomotion{};
    std::optional<CombatOptions> combat{};
};

/// Throws an `Error` for a name that neither knows.
[[nodiscard]] SplitCheck split_check(const EngineCheck& check, const Profile* profile, const CombatTable* combat);

/// The reference controller has no attacks: with no program, only what is asked for by name is listed.
[[nodiscard]] std::vector<Check> check_combat_table(const CombatTable& table, const CombatOptions& options,
                                                    const EngineCheck& check);

/// Measures the moves that the table in `moves` names, and writes them to `file`. It reports as `record_table_file`
/// does.
[[nodiscard]] CombatTable record_combat_file(const Path& file, const Path& moves, const EngineCheck& check,
                                             Diagnostics& diagnostics);

/// Holds an engine to a table. `profile` gives the values that the table leaves out. Throws an `Error` if the engine is
/// a program that fails.
[[nodiscard]] std::vector<Check> check_table(const Table& table, const Profile& profile, const EngineCheck& check);

/// Measures the program for every field of the profile, and writes the table to `file`. What could not be measured is a
/// warning. Throws an `Error` if the program fails, or if nothing could be measured.
[[nodiscard]] Table record_table_file(const Path& file, const std::string& profile_name, const EngineCheck& check,
                                      Diagnostics& diagnostics);

/// Adds a failure about `table` for each failed check, or one if nothing could be checked. A move's is about `combat`,
/// if that is given.
void note_failed_checks(const std::vector<Check>& checks, const std::string& table, Diagnostics& diagnostics,
                        const std::string& combat = "");

/// With neither path, they are whichever locks are in the current folder.
struct TableFiles {
    Path table{};
    Path combat{};
    std::string profile{};
};

/// Holds an engine to each, and notes the checks that fail. Throws an `Error`.
[[nodiscard]] std::vector<Check> check_table_files(const TableFiles& given, const EngineCheck& check,
                                                   Diagnostics& diagnostics);

}  // namespace framewise
