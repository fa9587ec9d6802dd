#pragma once

#include <string_view>

#include "core/signals/frame_sheet.h"

namespace framewise {

/// A longer cell is prose, and keeps only its text.
constexpr size_t kLongestNotation = 200;

/// Reads `i15~16, i18`, `5(5)3`, `KD +40` and their like into terms. Any text is accepted, and kept. A cell that says
/// only "nothing here", such as `--`, has no terms.
[[nodiscard]] SheetCell read_notation(std::string_view text);

}  // namespace framewise
