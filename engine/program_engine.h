#pragma once

#include <map>

#include "core/profile.h"
#include "engine/attack_trial.h"
#include "engine/trial.h"

namespace framewise {

struct EngineProgram {
    /// Split into words as a shell would, with quotes, but never run by one. Holds "{trials}" and "{traces}".
    std::string command;
    double most_seconds = 60;  ///< For each run.
    Path keep_in{};            ///< A folder that the files of each run are copied to, if any.
};

/// `sent` is each body's values, for an engine that is to be told them. The engine throws an `Error`, with the end of
/// the program's output, if the program or its traces are at fault.
[[nodiscard]] Engine program_engine(const EngineProgram& program, const std::map<std::string, FieldValues>& sent);

/// The same for attacks. `sent` is each character's moves, by name, and each move's figures.
[[nodiscard]] AttackEngine program_attack_engine(const EngineProgram& program,
                                                 const std::map<std::string, std::map<std::string, FieldValues>>& sent);

}  // namespace framewise
