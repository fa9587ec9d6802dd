#include "extract/video/video_reader.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>
#include <opencv2/core.hpp>

#include "core/error.h"
#include "core/platform.h"
#include "core/text.h"
#include "extract/video/container.h"
#include "extract/video/orientation.h"

namespace framewise {
namespace {

/// A thread waits for the frames that its own depends on, and for the analysis, so a core is kept busy only by several.
constexpr unsigned kSpareDecoderThreads = 4;
/// Each holds frames of its own, and more than this only wait for the analysis.
constexpr unsigned kMostDecoderThreads = 8;

}  // namespace

class VideoReader::Decoder {
public:
    explicit Decoder(const Path& file) : file_(file.string()), container_(open_container(file)) {
        open_codec();
        if (!decode()) throw Error(file_, "cut short or damaged: it has no frame that can be decoded");
        orientation_ = Orientation::of(*stream_);
        const AVRational pixel = av_guess_sample_aspect_ratio(container_.get(), stream_, frame_.get());
        const double stretch = pixel.num > 0 && pixel.den > 0 ? std::clamp(av_q2d(pixel), 0.125, 8.0) : 1;
        size = {cvRound(frame_->width * stretch), frame_->height};
        if (orientation_.transpose) std::swap(size.width, size.height);
    }

    bool next() {
        if (index >= 0 && !decode()) return false;
        if (++index >= kMostFrames) throw Error(file_, fmt::format("longer than the limit of {} frames", kMostFrames));
        read_clock();
        return true;
    }

    void skim() {
        codec_->skip_frame = AVDISCARD_NONREF;
        codec_->skip_loop_filter = AVDISCARD_ALL;
    }

    Picture picture(cv::Size wanted, bool exact, cv::Rect2d shares = {0, 0, 1, 1}) {
        const AVFrame& source = planar_frame();
        const auto plane = [&](int number, int shrink) {
            const cv::Mat stored((source.height + shrink - 1) / shrink, (source.width + shrink - 1) / shrink, CV_8U,
                                 source.data[number], static_cast<size_t>(source.linesize[number]));
            return orientation_.shown(stored(orientation_.stored_area(shares, stored.size())), wanted / shrink,
                                      exact || number > 0);
        };
        return {plane(0, 1), plane(1, 2), plane(2, 2)};
    }

    [[nodiscard]] std::vector<std::string> warnings() const {
        std::vector<std::string> found;
        if (ended_ && truncation().empty() && (cut_ || ends_early())) {
            found.push_back(fmt::format("the recording is cut short: it was read as far as frame {} ({} s)", index,
                                        number_text(seconds, 2)));
        }
        if (damaged_ > 0) found.push_back(fmt::format("{} could not be decoded cleanly", counted(damaged_, "frame")));
        if (guessed_times_ > 0) {
            found.push_back(fmt::format("{} had no usable timestamp and followed on from the one before",
                                        counted(guessed_times_, "frame")));
        }
        return found;
    }

    [[nodiscard]] std::string truncation() const {
        const auto listed =
            static_cast<int>(std::min<int64_t>(stream_->nb_frames, avformat_index_get_entries_count(stream_)));
        const AVIndexEntry* last = listed > 0 ? avformat_index_get_entry(stream_, listed - 1) : nullptr;
        if (last == nullptr || last->pos + last->size <= avio_size(container_->pb)) return "";
        return fmt::format("the file is cut short: its index lists {} frames, and it was read as far as frame {}",
                           listed, index);
    }

    /// Jumps to the frame with exactly that time. If that fails, this decoder has lost its place.
    bool seek(int wanted_index, double wanted_seconds) {
        constexpr double kSameTime = 1e-6;
        const double tick = av_q2d(stream_->time_base);
        if (av_seek_frame(container_.get(), stream_->index, std::llround((origin_ + wanted_seconds) / tick),
                          AVSEEK_FLAG_BACKWARD) < 0) {
            return false;
        }
        avcodec_flush_buffers(codec_.get());
        drained_ = ended_ = false;
        while (decode()) {
            seconds = static_cast<double>(frame_->best_effort_timestamp) * tick - origin_;
            if (seconds < wanted_seconds - kSameTime) continue;
            index = wanted_index;
            return seconds < wanted_seconds + kSameTime;
        }
        return false;
    }

    [[nodiscard]] bool can_seek() const { return is_seekable(*container_); }
    /// False where the video opens on frames that depend on one that is not in the file.
    [[nodiscard]] bool starts_on_its_first_packet() const { return std::abs(earliest_packet_ - origin_) < 1e-6; }
    [[nodiscard]] int stream_index() const { return stream_->index; }

    /// Whether a key frame lies between here and that time, so that seeking would save decoding.
    [[nodiscard]] bool has_key_frame_before(double wanted_seconds) const {
        const double tick = av_q2d(stream_->time_base);
        const AVIndexEntry* key = avformat_index_get_entry_from_timestamp(
            stream_, std::llround((origin_ + wanted_seconds) / tick), AVSEEK_FLAG_BACKWARD);
        constexpr double kSaving = 0.25;  // Seconds. The decoder's threads are about that far ahead already.
        constexpr double kFar = 10;       // Matroska's index is not read until the first seek.
        return wanted_seconds > seconds + kFar ||
               (key != nullptr && static_cast<double>(key->timestamp) * tick - origin_ > seconds + kSaving);
    }

    [[nodiscard]] double share() const {
        const auto bytes = static_cast<double>(avio_size(container_->pb));
        const double length = static_cast<double>(container_->duration) / AV_TIME_BASE;
        return std::clamp(length > 0 ? seconds / length : static_cast<double>(bytes_read_) / std::max(bytes, 1.0), 0.0,
                          1.0);
    }

    int index = -1;
    double seconds = 0;
    cv::Size size;

private:
    void open_codec() {
        const AVCodec* codec = nullptr;
        const int best = av_find_best_stream(container_.get(), AVMEDIA_TYPE_VIDEO, -1, -1, &codec, 0);
        if (best == AVERROR_DECODER_NOT_FOUND)
            throw Error(file_, "its video is in a codec that this build of FFmpeg cannot decode");
        if (best < 0) throw Error(file_, "not a video, or cut short: it has no video stream");
        stream_ = container_->streams[best];
        if (std::max(stream_->codecpar->width, stream_->codecpar->height) > kMostPictureSide) {
            throw Error(file_,
                        fmt::format("its picture is larger than the limit of {} pixels a side", kMostPictureSide));
        }
        codec_.reset(avcodec_alloc_context3(codec));
        avcodec_parameters_to_context(codec_.get(), stream_->codecpar);
        codec_->pkt_timebase = stream_->time_base;
        codec_->max_pixels = int64_t{kMostPictureSide} * kMostPictureSide;
        codec_->thread_count = static_cast<int>(std::min(usable_cores() + kSpareDecoderThreads, kMostDecoderThreads));
        if (const int status = avcodec_open2(codec_.get(), codec, nullptr); status < 0) {
            throw Error(file_, "cut short or damaged: its decoder will not start: " + libav_error(status));
        }
    }

    bool decode() {
        constexpr size_t kMostDamagedFrames = 10'000;
        while (!ended_) {
            const int status = avcodec_receive_frame(codec_.get(), frame_.get());
            if (status == 0) {
                damaged_ += size_t{frame_->decode_error_flags != 0};
                converted_is_current_ = false;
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

    void feed() {
        const int status = av_read_frame(container_.get(), packet_.get());
        if (status < 0) {
            cut_ = cut_ || status != AVERROR_EOF;
            drained_ = true;
            avcodec_send_packet(codec_.get(), nullptr);
            return;
        }
        bytes_read_ = packet_->pos + packet_->size;
        if (packet_->pts != AV_NOPTS_VALUE) {
            const double tick = av_q2d(container_->streams[packet_->stream_index]->time_base);
            packets_end_ = std::max(
                packets_end_, (static_cast<double>(packet_->pts) + static_cast<double>(packet_->duration)) * tick);
        }
        if (packet_->stream_index == stream_->index) {
            if ((packet_->flags & AV_PKT_FLAG_DISCARD) == 0)
                earliest_packet_ =
                    std::min(earliest_packet_, static_cast<double>(packet_->pts) * av_q2d(stream_->time_base));
            const bool incomplete = (packet_->flags & AV_PKT_FLAG_CORRUPT) != 0 && avio_feof(container_->pb) != 0;
            cut_ = cut_ || incomplete;
            if (!incomplete && avcodec_send_packet(codec_.get(), packet_.get()) < 0) ++damaged_;
        }
        av_packet_unref(packet_.get());
    }

    void read_clock() {
        const int64_t stamp = frame_->best_effort_timestamp;
        const double stated = stamp == AV_NOPTS_VALUE ? NAN : static_cast<double>(stamp) * av_q2d(stream_->time_base);
        if (index == 0) {
            origin_ = std::isnan(stated) ? 0 : stated;
        } else if (stated - origin_ > seconds) {
            last_step_ = stated - origin_ - seconds;
            seconds = stated - origin_;
        } else {
            // AVI stores no stamp for the frames that a decoder holds back, which at the end are harmless.
            guessed_times_ += size_t{!drained_};
            seconds += last_step_;
            if (!std::isnan(stated)) origin_ = stated - seconds;
        }
    }

    /// Whether the packets stop short of the header's duration or, in a file that was never given one, in mid-packet.
    [[nodiscard]] bool ends_early() const {
        constexpr double kSlackSeconds = 0.1;
        constexpr int64_t kTrailerBytes = 64;
        if (container_->duration > 0) {
            return static_cast<double>(container_->duration) / AV_TIME_BASE >
                   packets_end_ + 2 * last_step_ + kSlackSeconds;
        }
        return std::string_view(container_->iformat->name).starts_with("matroska") &&
               avio_size(container_->pb) > bytes_read_ + kTrailerBytes;
    }

    const AVFrame& planar_frame() {
        const auto format = static_cast<AVPixelFormat>(frame_->format);
        if ((format == AV_PIX_FMT_YUV420P || format == AV_PIX_FMT_YUVJ420P) && frame_->linesize[0] > 0) return *frame_;
        if (converted_is_current_) return *converted_;
        if (converted_->width != frame_->width || converted_->height != frame_->height) {
            av_frame_unref(converted_.get());
            converted_->format = AV_PIX_FMT_YUV420P;
            converted_->width = frame_->width;
            converted_->height = frame_->height;
            if (av_frame_get_buffer(converted_.get(), 0) < 0) throw std::bad_alloc();
        }
        scaler_.reset(sws_getCachedContext(scaler_.release(), frame_->width, frame_->height, format, frame_->width,
                                           frame_->height, AV_PIX_FMT_YUV420P, SWS_BILINEAR, nullptr, nullptr,
                                           nullptr));
        if (!scaler_) throw Error(file_, "its pixels are in a format that cannot be converted");
        sws_scale(scaler_.get(), frame_->data, frame_->linesize, 0, frame_->height, converted_->data,
                  converted_->linesize);
        converted_is_current_ = true;
        return *converted_;
    }

    std::string file_;
    Libav<AVFormatContext> container_;
    AVStream* stream_ = nullptr;
    Libav<AVCodecContext> codec_;
    Libav<AVPacket> packet_{av_packet_alloc()};
    Libav<AVFrame> frame_{av_frame_alloc()};
    Libav<AVFrame> converted_{av_frame_alloc()};
    Libav<SwsContext> scaler_;
    Orientation orientation_;
    bool converted_is_current_ = false;
    bool drained_ = false;
    bool ended_ = false;
    bool cut_ = false;
    size_t damaged_ = 0;
    size_t guessed_times_ = 0;
    double origin_ = 0;
    double earliest_packet_ = INFINITY;
    double packets_end_ = 0;  ///< In seconds, over all streams: the sound may run longer than the picture.
    int64_t bytes_read_ = 0;
    double last_step_ = 1.0 / 60;
};

VideoReader::VideoReader(const Path& file) : file_(file), decoder_(std::make_unique<Decoder>(file)) {}
VideoReader::~VideoReader() = default;
void VideoReader::skim() {
    decoder_->skim();
}
bool VideoReader::next() {
    return std::exchange(is_held_, false) || (decoder_->index < last_ && decoder_->next());
}

void VideoReader::narrow_to(int first, int last, const std::vector<double>& times) {
    go_to(first, times);
    first_ = first;
    last_ = last;
    first_seconds_ = decoder_->seconds;
    is_held_ = true;
}

double VideoReader::share() const {
    return last_ == kMostFrames ? decoder_->share() : 1.0 * index() / std::max(last_ - first_, 1);
}

std::vector<double> VideoReader::listed_times(const Path& file) {
    // Enough to show packets that are fields, or leading frames that cannot be decoded.
    constexpr size_t kCompared = 12;
    Decoder decoder(file);
    if (!decoder.can_seek()) return {};
    std::vector<double> times = packet_times(file, decoder.stream_index(), kMostFrames);
    for (size_t i = 0; i < std::min(times.size(), kCompared); ++i) {
        if (!decoder.next() || std::abs(decoder.seconds - times[i]) > 1e-6) return {};
    }
    return decoder.warnings().empty() && decoder.starts_on_its_first_packet() ? times : std::vector<double>{};
}

void VideoReader::go_to(int index, const std::vector<double>& times) {
    const double seconds = times.at(static_cast<size_t>(index));
    if (index < decoder_->index && !(decoder_->can_seek() && decoder_->seek(index, seconds)))
        decoder_ = std::make_unique<Decoder>(file_);
    if (!advance_to(index, seconds))
        throw Error(file_.string(), fmt::format("damaged: frame {} cannot be decoded", index));
}

bool VideoReader::advance_to(int index, double seconds) {
    if (decoder_->index < 0) decoder_->next();
    const bool is_far = index > decoder_->index && decoder_->can_seek() && decoder_->has_key_frame_before(seconds);
    if (is_far && !decoder_->seek(index, seconds)) decoder_ = std::make_unique<Decoder>(file_);
    while (decoder_->index < index) {
        if (!decoder_->next()) return false;
    }
    return true;
}

std::string VideoReader::truncation() const {
    return decoder_->truncation();
}
int VideoReader::index() const {
    return decoder_->index - first_;
}
double VideoReader::seconds() const {
    return decoder_->seconds - first_seconds_;
}
cv::Size VideoReader::size() const {
    return decoder_->size;
}
Picture VideoReader::picture(cv::Size size) {
    return decoder_->picture(size, true);
}
Picture VideoReader::rough_picture(cv::Size size) {
    return decoder_->picture(size, false);
}
Picture VideoReader::part(cv::Rect area, cv::Size size) {
    const cv::Size2d whole = decoder_->size;
    return decoder_->picture(
        size, true,
        {area.x / whole.width, area.y / whole.height, area.width / whole.width, area.height / whole.height});
}
std::vector<std::string> VideoReader::warnings() const {
    return decoder_->warnings();
}

cv::Rect2d visible_part(const Box& box, cv::Size picture, double least, const Path& file) {
    const auto [x, y, width, height] = box;
    const cv::Rect2d visible = cv::Rect2d(x, y, width, height) & cv::Rect2d({}, cv::Size2d(picture));
    if (std::min(visible.width, visible.height) < least) {
        throw Error(file.string(),
                    fmt::format("the box {:g},{:g},{:g},{:g} has less than {} pixels a side inside the {}x{} picture",
                                x, y, width, height, least, picture.width, picture.height));
    }
    return visible;
}

cv::Size even_size(cv::Size size, double scale) {
    const auto even = [&](int side) { return 2 * std::max(cvRound(side * scale / 2), 1); };
    return {even(size.width), even(size.height)};
}

}  // namespace framewise
