// The decoder under `VideoReader`: libav's packets in, frames out.
#pragma once

#include <string>
#include <vector>

#include "core/files.h"
#include "extract/video/frame_clock.h"
#include "extract/video/libav.h"

namespace framewise {

/// Turns a file's packets into frames, in the order in which they are shown, and notes the damage that it meets.
class FrameDecoder {
public:
    /// Starts on the first frame. Throws an `Error` if there is none.
    explicit FrameDecoder(const Path& file);

    /// False at the end.
    bool next();
    /// Goes to a key frame at or before that timestamp. False if there is none.
    bool seek(int64_t stamp);
    /// From here on, decodes roughly and passes over frames that no other depends on.
    void skim();

    [[nodiscard]] AVFrame& frame() const { return *frame_; }
    [[nodiscard]] AVStream& stream() const { return *stream_; }
    [[nodiscard]] AVFormatContext& container() const { return *container_; }
    [[nodiscard]] ClockOptions clock() const;

    /// Whether it has reached an end that comes too soon, as after a crash. `step` is the seconds between frames.
    [[nodiscard]] bool is_cut_short(double step) const;
    /// How many frames the file's index lists, if the last of them is no longer in the file. Otherwise 0.
    [[nodiscard]] int frames_before_truncation() const;
    [[nodiscard]] size_t damaged_frames() const { return damaged_; }
    /// Frames of a GIF or APNG, other than the last, that are to be shown for no time.
    [[nodiscard]] size_t zero_delays() const { return zero_delays_; }
    [[nodiscard]] int64_t bytes_read() const { return bytes_read_; }

private:
    void open_codec(const Path& file);
    void feed();
    void restamp(AVPacket& packet);

    Libav<AVFormatContext> container_;
    AVStream* stream_;
    Libav<AVCodecContext> codec_;
    Libav<AVPacket> packet_{av_packet_alloc()};
    Libav<AVFrame> frame_{av_frame_alloc()};
    bool drained_ = false;
    bool ended_ = false;
    bool cut_ = false;
    bool follows_zero_delay_ = false;
    size_t damaged_ = 0;
    size_t zero_delays_ = 0;
    double packets_end_ = 0;  ///< In seconds, over all streams: the sound may run longer than the picture.
    int64_t bytes_read_ = 0;
};

}  // namespace framewise
