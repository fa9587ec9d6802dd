#pragma once

#include <vector>

#include "core/error.h"
#include "extract/clip/clip_file.h"

namespace framewise {

struct ReadClipFile {
    Path file;
    ClipFile contents;
};

/// Reads a file, or every clip, avatar and collider under a folder. In a folder, a sound file that holds none of
/// those is passed over. What goes wrong goes to `diagnostics`.
[[nodiscard]] std::vector<ReadClipFile> read_clips(const Path& path, const ClipOptions& options,
                                                   Diagnostics& diagnostics);

}  // namespace framewise
