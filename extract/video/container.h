// Opens a video file with libav, restricted to local files in the known formats, and answers questions about its
// container.
#pragma once

#include <string_view>
#include <vector>

#include "core/files.h"
#include "extract/video/libav.h"

namespace framewise {

constexpr int kMostPictureSide = 8192;

/// Opens a local file that holds its own frames, and nothing else. Throws an `Error`.
[[nodiscard]] Libav<AVFormatContext> open_container(const Path& file);

/// The stream to read. Throws an `Error` if there is none that can be decoded, or its picture is past the limit.
[[nodiscard]] AVStream& video_stream(AVFormatContext& container, const Path& file);

/// Throws an `Error` if a side is past the limit.
void require_picture_limit(int width, int height, const Path& file);

/// Whether libav's name for its format starts with that.
[[nodiscard]] bool is_format(const AVFormatContext& container, std::string_view name);

/// libav passes on no delay of 0 in a GIF or APNG, so it is told to give this duration instead. 0 for other formats.
[[nodiscard]] int64_t zero_delay_stand_in(const AVFormatContext& container);

/// Whether it indexes its key frames, so that a seek lands where it was asked to.
[[nodiscard]] bool is_seekable(const AVFormatContext& container);

/// The timestamps of the video's packets as they are stored, up to one past `most`. A damaged packet has none.
[[nodiscard]] std::vector<int64_t> packet_stamps(const Path& file, size_t most);

}  // namespace framewise
