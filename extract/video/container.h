#pragma once

#include <vector>

#include "core/files.h"
#include "extract/video/libav.h"

namespace framewise {

/// Opens a local file that holds its own frames, and nothing else. Throws an `Error`.
[[nodiscard]] Libav<AVFormatContext> open_container(const Path& file);

/// Whether it indexes its key frames, so that a seek lands where it was asked to.
[[nodiscard]] bool is_seekable(const AVFormatContext& container);

/// The times of a stream's packets in the order in which they are shown, from the first. Empty if one has none, or two
/// share one.
[[nodiscard]] std::vector<double> packet_times(const Path& file, int stream, size_t most);

}  // namespace framewise
