#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/json.h"
#include "locomotion/check/validator.h"

namespace framewise {

using Rows = std::vector<std::vector<std::string>>;

/// The first row is the heading. Prints nothing if it is the only one.
void print_table(const Rows& rows);
void print_line(const std::string& text);
void print_json(const Json& document);

/// With a fixed number of decimals, or "-".
[[nodiscard]] std::string fixed(std::optional<double> value, int decimals);

/// Adds a failure for each failed check, or one if nothing could be checked.
void note_failed_checks(const std::vector<Check>& checks, const std::string& table, Diagnostics& diagnostics);

/// Prints every problem to standard error, and gives the exit status.
[[nodiscard]] int finish(const Diagnostics& diagnostics);

}  // namespace framewise
