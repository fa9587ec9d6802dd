// What a run finds is compared with what an earlier run stored, so it must be as it will be when it is read back.
#pragma once

#include <string>

#include "core/error.h"
#include "core/reading.h"

namespace framewise {

/// The text as JSON gives it back: a byte that is not UTF-8, as in a file's name, becomes U+FFFD.
[[nodiscard]] std::string storable(const std::string& text);

/// Makes all text storable. A reading that no table may hold becomes a gap, and an error that names its input.
void make_storable(Findings& findings, const Path& project_folder, Diagnostics& diagnostics);

}  // namespace framewise
