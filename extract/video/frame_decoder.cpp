#include "extract/video/frame_decoder.h"

#include <algorithm>

#include "core/error.h"
#include "core/platform.h"
#include "extract/video/container.h"

namespace framewise {
namespace {

static_assert(kNoStamp == AV_NOPTS_VALUE);

/// A thread waits for the frames that its own depends on, and for the analysis, so a core is kept busy only by several.
constexpr unsigned kSpareDecoderThreads = 4;
/// Each holds frames of its own, and more than this only wait for the analysis.
constexpr unsigned kMostDecoderThreads = 8;

}  // namespace

FrameDecoder::FrameDecoder(const Path& file)
    : container_(open_container(file)), stream_(&video_stream(*container_, file)) {
    open_codec(file);
    if (!next()) throw Error(file.generic_string(), "cut short or damaged: it has no frame that can be decoded");
}

void FrameDecoder::open_codec(const Path& file) {
    const AVCodec* codec = avcodec_find_decoder(stream_->codecpar->codec_id);
    codec_.reset(avcodec_alloc_context3(codec));
    avcodec_parameters_to_context(codec_.get(), stream_->codecpar);
    codec_->pkt_timebase = stream_->time_base;
    codec_->max_pixels = int64_t{kMostPictureSide} * kMostPictureSide;
    codec_->thread_count = static_cast<int>(std::min(usable_cores() + kSpareDecoderThreads, kMostDecoderThreads));
    if (codec_->codec_id == AV_CODEC_ID_H264) {
        // A stream need not say how far its frames are reordered. By default the decoder then guesses, and drops the
        // frame that proves it wrong. This has it hold back as many as the standard allows.
        codec_->strict_std_compliance = FF_COMPLIANCE_STRICT;
        // And some streams say too few: this is enough for a pyramid of B-frames.
        codec_->has_b_frames = std::max(codec_->has_b_frames, 2);
    }
    if (const int status = avcodec_open2(codec_.get(), codec, nullptr); status < 0)
        throw Error(file.generic_string(), "cut short or damaged: its decoder will not start: " + libav_error(status));
}

bool FrameDecoder::next() {
    constexpr size_t kMostDamagedFrames = 10'000;  // A file with more is not worth reading on through.
    while (!ended_) {
        const int status = avcodec_receive_frame(codec_.get(), frame_.get());
        if (status == 0) {
            damaged_ += size_t{frame_->decode_error_flags != 0};
            return true;
        }
        if (status == AVERROR(EAGAIN) && !drained_) {
            feed();
        } else {
            ended_ = status == AVERROR_EOF || status == AVERROR(EAGAIN) || ++damaged_ > kMostDamagedFrames;
        }
    }
    return false;
}

bool FrameDecoder::seek(int64_t stamp) {
    if (av_seek_frame(container_.get(), stream_->index, stamp, AVSEEK_FLAG_BACKWARD) < 0) return false;
    avcodec_flush_buffers(codec_.get());
    drained_ = ended_ = false;
    return next();
}

void FrameDecoder::skim() {
    codec_->skip_frame = AVDISCARD_NONREF;
    codec_->skip_loop_filter = AVDISCARD_ALL;
}

void FrameDecoder::feed() {
    const int status = av_read_frame(container_.get(), packet_.get());
    if (status < 0) {
        cut_ = cut_ || status != AVERROR_EOF;
        drained_ = true;
        avcodec_send_packet(codec_.get(), nullptr);
        return;
    }
    bytes_read_ = packet_->pos + packet_->size;
    if (packet_->pts != AV_NOPTS_VALUE) {
        const double unit = av_q2d(container_->streams[packet_->stream_index]->time_base);
        packets_end_ =
            std::max(packets_end_, (static_cast<double>(packet_->pts) + static_cast<double>(packet_->duration)) * unit);
    }
    if (packet_->stream_index == stream_->index) {
        restamp(*packet_);
        const bool incomplete = (packet_->flags & AV_PKT_FLAG_CORRUPT) != 0 && avio_feof(container_->pb) != 0;
        cut_ = cut_ || incomplete;
        if (!incomplete && avcodec_send_packet(codec_.get(), packet_.get()) < 0) ++damaged_;
    }
    av_packet_unref(packet_.get());
}

/// Gives a packet the timestamp that the file has for it, in place of libav's guess.
void FrameDecoder::restamp(AVPacket& packet) {
    if (is_format(*container_, "avi") || is_format(*container_, "asf")) packet.pts = packet.dts;
    const int64_t stand_in = zero_delay_stand_in(*container_);
    if (stand_in == 0 || packet.pts == AV_NOPTS_VALUE) return;
    zero_delays_ += size_t{follows_zero_delay_};
    follows_zero_delay_ = packet.duration == stand_in;
    packet.dts = packet.pts -= static_cast<int64_t>(zero_delays_) * stand_in;
}

ClockOptions FrameDecoder::clock() const {
    constexpr double kBrowsersDelay = 0.1;  // Seconds, for an animated picture's frame that gives none.
    ClockOptions options{.time_base = av_q2d(stream_->time_base), .may_jump = is_format(*container_, "mpeg")};
    if (zero_delay_stand_in(*container_) != 0) options.default_step = kBrowsersDelay;
    return options;
}

bool FrameDecoder::is_cut_short(double step) const {
    constexpr double kSlackSeconds = 0.1;  // By which a whole file's packets may end before its stated duration.
    constexpr int64_t kTrailerBytes = 64;  // That a whole file may have after its last packet.
    if (!ended_ || cut_) return ended_;
    // MPEG's streams state no duration. libav works one out from the very packets that it would be held against.
    if (container_->duration > 0 && !is_format(*container_, "mpeg"))
        return static_cast<double>(container_->duration) / AV_TIME_BASE > packets_end_ + 2 * step + kSlackSeconds;
    // A file that was never given a duration stops in mid-packet.
    return is_format(*container_, "matroska") && avio_size(container_->pb) > bytes_read_ + kTrailerBytes;
}

int FrameDecoder::frames_before_truncation() const {
    const auto listed =
        static_cast<int>(std::min<int64_t>(stream_->nb_frames, avformat_index_get_entries_count(stream_)));
    const AVIndexEntry* last = listed > 0 ? avformat_index_get_entry(stream_, listed - 1) : nullptr;
    return last == nullptr || last->pos + last->size <= avio_size(container_->pb) ? 0 : listed;
}

}  // namespace framewise
