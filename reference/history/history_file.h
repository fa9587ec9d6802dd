#pragma once

#include "core/error.h"
#include "core/keys.h"
#include "reference/history/history.h"

namespace framewise {

/// The keys of `investigations.json`.
[[nodiscard]] const schema::Type& history_type();

/// Reads `investigations.json`. An unknown key inside an entry is kept and warned of, since it may be the user's own.
[[nodiscard]] History read_history(const Path& file, std::vector<Problem>& warnings);

[[nodiscard]] Json history_json(const History& history);

[[nodiscard]] Json inputs_json(const std::vector<Input>& inputs);

}  // namespace framewise
