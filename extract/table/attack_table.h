#pragma once

#include <vector>

#include "core/json.h"
#include "core/signals/attack.h"

namespace framewise {

constexpr double kMostHaltSeconds = 10;
constexpr double kMostGameFps = 1000;

/// Reads gcsim's JSON (lists of attacks by character), a JSON list, CSV or Markdown. Columns go by the game's names or
/// gcsim's, in any letter case and with or without spaces. The encoding is found unless it is given. What is guessed at
/// or passed over is added to the warnings. Throws an `Error`.
[[nodiscard]] std::vector<Attack> read_attack_table(const Path& file, const std::string& encoding,
                                                    std::vector<std::string>& warnings);
[[nodiscard]] std::vector<Attack> read_attack_table(const Path& file);

/// One attack's attributes inside one of our own files, where an unknown key is an error.
[[nodiscard]] Attack read_attack(const JsonView& object);

}  // namespace framewise
