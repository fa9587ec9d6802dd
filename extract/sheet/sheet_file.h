#pragma once

#include "core/files.h"
#include "core/frame_sheet.h"

namespace framewise {

constexpr size_t kMostMoves = 200'000;

/// CSV, TSV or JSON, told apart by content; or what `measure --json` printed. Throws an `Error`.
[[nodiscard]] FrameSheet read_sheet(const Path& file);

}  // namespace framewise
