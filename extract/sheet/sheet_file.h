#pragma once

#include "core/files.h"
#include "core/signals/frame_sheet.h"

namespace framewise {

/// CSV, TSV, Markdown or JSON, told apart by content; or what `measure --json` printed. The encoding is found unless it
/// is given. Throws an `Error`.
[[nodiscard]] FrameSheet read_sheet(const Path& file, const std::string& encoding = "");

}  // namespace framewise
