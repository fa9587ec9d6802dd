#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/json.h"

namespace framewise {

using Rows = std::vector<std::vector<std::string>>;

/// The first row is the heading. Prints nothing if it is the only one.
void print_table(const Rows& rows);
void print_line(const std::string& text);
void print_json(const Json& document);

/// With a fixed number of decimals, or "-".
[[nodiscard]] std::string fixed(std::optional<double> value, int decimals);

/// Prints every problem to standard error, and gives the exit status.
[[nodiscard]] int finish(const Diagnostics& diagnostics);

}  // namespace framewise
