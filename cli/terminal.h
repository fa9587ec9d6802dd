#pragma once

#include <string>

#include "core/error.h"
#include "core/json.h"
#include "core/text_table.h"

namespace framewise {

/// The first row is the heading. Prints nothing if it is the only one.
void print_table(const Rows& rows);
void print_line(const std::string& text);
void print_json(const Json& document);

/// Prints every problem to standard error, and gives the exit status.
[[nodiscard]] int finish(const Diagnostics& diagnostics);

}  // namespace framewise
