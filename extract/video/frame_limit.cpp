#include "extract/video/frame_limit.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/error.h"
#include "extract/video/container.h"

namespace framewise {
namespace {

/// Frames a second that no capture of a game exceeds. A file that does still meets the limit as it is decoded.
constexpr double kFastestRate = 1000;
/// Packets: enough to show a recording's rate, and quick to read however large the file is.
constexpr int64_t kSamplePackets = 20'000;
/// Frames by which an estimate from that sample must pass the limit, so that a video just under it is not refused.
constexpr double kEstimateError = 2000;

/// 0 where the header has none.
double stated_seconds(const AVFormatContext& container, const AVStream& stream) {
    return std::max({static_cast<double>(container.duration) / AV_TIME_BASE,
                     static_cast<double>(stream.duration) * av_q2d(stream.time_base), 0.0});
}

/// Without those that an edit list hides. MP4 and AVI index every frame; others index key frames, if any.
int64_t indexed_frames(AVStream& stream) {
    int64_t frames = 0;
    for (int i = 0, entries = avformat_index_get_entries_count(&stream); i < entries; ++i)
        frames += int64_t{(avformat_index_get_entry(&stream, i)->flags & AVINDEX_DISCARD_FRAME) == 0};
    return frames;
}

bool has_more_packets_than(AVFormatContext& container, const AVStream& stream, int64_t most) {
    // A header's duration can be wrong, so the file's size must bear it out, to within this share.
    constexpr double kSizeAgrees = 0.9;
    const Libav<AVPacket> packet(av_packet_alloc());
    int64_t packets = 0;
    double first = 0;
    for (; packets <= most && av_read_frame(&container, packet.get()) >= 0; av_packet_unref(packet.get())) {
        if (packet->stream_index != stream.index || (packet->flags & AV_PKT_FLAG_DISCARD) != 0) continue;
        const double seconds =
            static_cast<double>(packet->dts == AV_NOPTS_VALUE ? packet->pts : packet->dts) * av_q2d(stream.time_base);
        if (++packets == 1) first = seconds;
        if (packets != kSamplePackets || seconds <= first || packet->pos <= 0) continue;
        const double by_time = kSamplePackets * (stated_seconds(container, stream) - first) / (seconds - first);
        const double by_size =
            kSamplePackets * static_cast<double>(avio_size(container.pb)) / static_cast<double>(packet->pos);
        if (std::min(by_time, by_size / kSizeAgrees) > static_cast<double>(most) + kEstimateError) return true;
    }
    return packets > most;
}

}  // namespace

bool has_more_frames_than(const Path& video, int64_t most) {
    const Libav<AVFormatContext> container = open_container(video);
    AVStream& stream = video_stream(*container, video);
    const int64_t indexed = indexed_frames(stream);
    if (indexed > most) return true;
    if (stream.nb_frames > 0 && stream.nb_frames == avformat_index_get_entries_count(&stream)) return false;
    const double seconds = stated_seconds(*container, stream);
    if (seconds > 0 && seconds * kFastestRate <= static_cast<double>(most)) return false;
    return has_more_packets_than(*container, stream, most);
}

void require_frame_limit(const Path& video) {
    if (has_more_frames_than(video, kMostFrames)) throw Error(video.generic_string(), past_frame_limit());
}

std::string past_frame_limit() {
    return fmt::format("longer than the limit of {} frames", kMostFrames);
}

}  // namespace framewise
