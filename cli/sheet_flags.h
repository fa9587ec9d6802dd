#pragma once

#include "cli/commands.h"
#include "pipeline/sheets.h"

namespace framewise {

/// The two sides of each `a=b`. Throws an `Error` about the flag, with `form` for what it takes.
[[nodiscard]] NamedTexts split_at_equals(const std::vector<std::string>& pairs, const char* flag, const char* form);

[[nodiscard]] SheetManner manner_from(const SheetFlags& flags);

}  // namespace framewise
