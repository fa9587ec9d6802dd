// How long a video is, found without decoding it, so that one past a limit is refused at once.
#pragma once

#include "core/files.h"

namespace framewise {

constexpr int kMostFrames = 1'000'000;

/// By its index, its duration or its packets. Throws an `Error` for a file that is no video.
[[nodiscard]] bool has_more_frames_than(const Path& video, int64_t most);

/// Throws an `Error` if it has more than `kMostFrames`.
void require_frame_limit(const Path& video);

/// What is said of such a video.
[[nodiscard]] std::string past_frame_limit();

}  // namespace framewise
