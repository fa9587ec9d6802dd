#include "extract/video/video_reader.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>
#include <opencv2/core.hpp>

#include "core/error.h"
#include "core/text.h"
#include "extract/video/container.h"
#include "extract/video/frame_converter.h"
#include "extract/video/frame_decoder.h"
#include "extract/video/orientation.h"

namespace framewise {
namespace {

/// A pixel's width over its height, or the reverse. A tag that says more is damaged.
constexpr double kMostStretch = 8.0;

/// Seconds by which two ways of working out one timestamp may differ.
constexpr double kSameTime = 1e-6;

/// The frame's size with square pixels, before it is turned. `pixel` is a stored one's width over its height.
cv::Size square_size(const AVFrame& frame, AVRational pixel) {
    const double stretch =
        pixel.num > 0 && pixel.den > 0 ? std::clamp(av_q2d(pixel), 1 / kMostStretch, kMostStretch) : 1;
    return {std::max(cvRound(frame.width * stretch), 1), frame.height};
}

bool is_same_shape(cv::Size a, cv::Size b) {
    constexpr double kRounding = 0.01;  // Encoders round sides to even numbers, or to blocks of 16.
    return std::abs(a.aspectRatio() / b.aspectRatio() - 1) <= kRounding;
}

/// Many programs round each of a GIF's delays by itself: to 2 or 1 hundredths for 60 fps, and to 3 for 30.
std::string doubt_about_delays(const std::vector<int64_t>& stamps) {
    constexpr double kMost = 0.75;  // Where the rounding is carried over instead, two in three delays are alike.
    for (const int delay : {1, 2, 3}) {
        double alike = 0;
        for (size_t i = 1; i < stamps.size(); ++i) alike += stamps[i] == stamps[i - 1] + delay ? 1 : 0;
        if (alike < kMost * static_cast<double>(stamps.size())) continue;
        return fmt::format(
            "most of the GIF's delays are 0.0{} s, which is {} fps; if that was rounded from {} fps, its "
            "counts are wrong by as much",
            delay, number_text(100.0 / delay, 1), delay == 3 ? 30 : 60);
    }
    return "";
}

}  // namespace

/// A decoder, and the number and time of the frame that it is on.
class VideoReader::Cursor {
public:
    explicit Cursor(const Path& file)
        : decoder(file),
          file_(file),
          converter_(decoder.frame()),
          orientation_(Orientation::of(decoder.stream())),
          unit_(av_q2d(decoder.stream().time_base)),
          first_size_(coded_size()) {
        size = turned(square_size(decoder.frame(), stated_pixel()));
        require_picture_limit(size.width, size.height, file);
        const int64_t stamp = decoder.frame().best_effort_timestamp;
        origin_ = start_ = stamp == kNoStamp ? 0 : static_cast<double>(stamp) * unit_;
    }

    bool next() {
        if (!reshaping.empty() || (index >= 0 && !decoder.next()) || !arrive_at(index + 1)) return false;
        if (index >= kMostFrames) throw Error(file_.generic_string(), past_frame_limit());
        if (index > 0) read_clock();
        return true;
    }

    /// Jumps to a key frame, and counts on from there. If that fails, this cursor has lost its place.
    bool seek(int wanted, const std::vector<double>& listed) {
        // In an open group of pictures, the frames just before a key frame are stored after it but need the one before.
        constexpr int kMostLeadingFrames = 16;
        const auto lands_in_time = [&](int frame) {
            return decoder.seek(std::llround((start_ + listed[static_cast<size_t>(frame)]) / unit_)) &&
                   stamp_seconds() < listed[static_cast<size_t>(wanted)] + kSameTime;
        };
        if (!lands_in_time(wanted) && !lands_in_time(std::max(wanted - kMostLeadingFrames, 0))) return false;
        stamps_.clear();
        origin_ = start_;
        seconds = stamp_seconds();
        if (!arrive_at(static_cast<int>(std::ranges::lower_bound(listed, seconds - kSameTime) - listed.begin())))
            return false;
        while (is_as_listed(listed) && index < wanted) {
            if (!next()) return false;
        }
        return is_as_listed(listed);
    }

    [[nodiscard]] bool is_as_listed(const std::vector<double>& listed) const {
        return std::abs(stamp_seconds() - listed.at(static_cast<size_t>(index))) < kSameTime;
    }

    /// Whether a key frame lies between here and that time, so that seeking would save decoding.
    [[nodiscard]] bool has_key_frame_before(double wanted_seconds) const {
        const AVIndexEntry* key = avformat_index_get_entry_from_timestamp(
            &decoder.stream(), std::llround((start_ + wanted_seconds) / unit_), AVSEEK_FLAG_BACKWARD);
        constexpr double kSaving = 0.25;  // Seconds. The decoder's threads are about that far ahead already.
        constexpr double kFar = 10;       // Matroska's index is not read until the first seek.
        return wanted_seconds > seconds + kFar ||
               (key != nullptr && static_cast<double>(key->timestamp) * unit_ - start_ > seconds + kSaving);
    }

    Picture picture(cv::Size wanted, bool exact, cv::Rect2d shares = {0, 0, 1, 1}) {
        if (planes_.y.empty()) planes_ = converter_.convert(decoder.frame(), rows_);
        if (planes_.y.empty())
            throw Error(file_.generic_string(), "its pixels are in a format that cannot be converted");
        const auto shown = [&](cv::Mat Picture::* which, cv::Size plane, bool is_exact) {
            cv::Mat stored = (planes_.*which)(orientation_.stored_area(shares, (planes_.*which).size()));
            const cv::Size half = stored.size() / 2;
            const cv::Size turned = orientation_.transpose ? cv::Size(plane.height, plane.width) : plane;
            // The first halving is most of the work, so the probes share it.
            if (stored.size() == (planes_.*which).size() && half.width >= turned.width &&
                half.height >= turned.height) {
                if ((halves_.*which).empty()) halves_.*which = halved_towards(stored, half);
                stored = halves_.*which;
            }
            return orientation_.shown(stored, plane, is_exact);
        };
        return {shown(&Picture::y, wanted, exact), shown(&Picture::u, wanted / 2, true),
                shown(&Picture::v, wanted / 2, true), planes_.colours};
    }

    [[nodiscard]] FrameTimes times() const { return frame_times(stamps_, decoder.clock()); }

    [[nodiscard]] std::vector<std::string> damage() const {
        std::vector<std::string> found;
        if (!reshaping.empty()) found.push_back(reshaping);
        if (decoder.frames_before_truncation() == 0 && decoder.is_cut_short(last_step_)) {
            found.push_back(fmt::format("the recording is cut short: it was read as far as frame {} ({} s)", index,
                                        number_text(seconds, 2)));
        }
        if (decoder.damaged_frames() > 0)
            found.push_back(fmt::format("{} could not be decoded cleanly", counted(decoder.damaged_frames(), "frame")));
        if (decoder.zero_delays() > 0) {
            found.push_back(fmt::format("{} had a delay of 0, which does not say how long a frame lasts",
                                        counted(decoder.zero_delays(), "frame")));
        }
        std::ranges::move(times().warnings(), std::back_inserter(found));
        return found;
    }

    [[nodiscard]] std::vector<std::string> remarks() const {
        std::vector<std::string> found;
        if (is_interlaced_) {
            found.emplace_back(
                "it is interlaced, and only the earlier field of each frame is read; to count every "
                "field, deinterlace it with ffmpeg's \"-vf yadif=1\"");
        }
        if (repeats_fields_)
            found.emplace_back("it is telecined: its frames are shown for uneven times, which are not the game's");
        if (!resizing_.empty()) found.push_back(resizing_);
        if (is_format(decoder.container(), "gif")) found.push_back(doubt_about_delays(stamps_));
        std::erase(found, "");
        return found;
    }

    [[nodiscard]] double share() const {
        const auto bytes = static_cast<double>(avio_size(decoder.container().pb));
        const double length = static_cast<double>(decoder.container().duration) / AV_TIME_BASE;
        return std::clamp(
            length > 0 ? seconds / length : static_cast<double>(decoder.bytes_read()) / std::max(bytes, 1.0), 0.0, 1.0);
    }

    FrameDecoder decoder;
    int index = -1;
    double seconds = 0;
    cv::Size size;
    std::string reshaping;  ///< Set once a change of shape has ended the video.

private:
    [[nodiscard]] cv::Size turned(cv::Size stored) const {
        return orientation_.transpose ? cv::Size(stored.height, stored.width) : stored;
    }

    /// The container's word, which a player takes over the frame's.
    [[nodiscard]] AVRational stated_pixel() const {
        return av_guess_sample_aspect_ratio(&decoder.container(), &decoder.stream(), &decoder.frame());
    }

    /// By the frame's own word, since the container's cannot change part way through.
    [[nodiscard]] cv::Size coded_size() const {
        const AVFrame& frame = decoder.frame();
        return turned(
            square_size(frame, frame.sample_aspect_ratio.num > 0 ? frame.sample_aspect_ratio : stated_pixel()));
    }

    [[nodiscard]] double stamp_seconds() const { return static_cast<double>(decoder.frame().pts) * unit_ - start_; }

    /// Takes the frame just decoded to have that number. False if it is of another shape.
    bool arrive_at(int number) {
        const AVFrame& frame = decoder.frame();
        require_picture_limit(frame.width, frame.height, file_);
        if (const cv::Size now = coded_size(); now != first_size_) {
            const std::string change =
                fmt::format("the picture's size changes from {}x{} to {}x{} at frame {}", first_size_.width,
                            first_size_.height, now.width, now.height, number);
            if (!is_same_shape(now, first_size_)) {
                reshaping = change + ". No box fits both shapes, so it was read only up to there; cut it in two";
                return false;
            }
            if (resizing_.empty()) resizing_ = change + "; it is scaled back, so check that the boxes still fit";
        }
        index = number;
        stamps_.push_back(frame.pts);
        planes_ = halves_ = {};
        rows_ = rows_to_use(frame, *decoder.stream().codecpar);
        is_interlaced_ = is_interlaced_ || rows_ != Rows::All;
        repeats_fields_ = repeats_fields_ || frame.repeat_pict == 1;
        return true;
    }

    void read_clock() {
        const int64_t stamp = decoder.frame().best_effort_timestamp;
        const double stated = stamp == kNoStamp ? NAN : static_cast<double>(stamp) * unit_;
        if (stated - origin_ > seconds) {
            last_step_ = stated - origin_ - seconds;
            seconds = stated - origin_;
        } else {
            seconds += last_step_;
            if (!std::isnan(stated)) origin_ = stated - seconds;
        }
    }

    Path file_;
    FrameConverter converter_;
    Orientation orientation_;
    double unit_;  ///< Of the timestamps, in seconds.
    cv::Size first_size_;
    Picture planes_;  ///< The frame's, once they have been asked for.
    Picture halves_;
    Rows rows_ = Rows::All;
    std::vector<int64_t> stamps_;
    double start_ = 0;   ///< The first frame's timestamp, in seconds.
    double origin_ = 0;  ///< The same, moved whenever a timestamp fails to rise.
    double last_step_ = 1.0 / 60;
    bool is_interlaced_ = false;
    bool repeats_fields_ = false;
    std::string resizing_;
};

VideoReader::VideoReader(const Path& file) : file_(file), cursor_(std::make_unique<Cursor>(file)) {}
VideoReader::~VideoReader() = default;
void VideoReader::skim() {
    cursor_->decoder.skim();
}
bool VideoReader::next() {
    return std::exchange(is_held_, false) || (cursor_->index < last_ && cursor_->next());
}

void VideoReader::narrow_to(int first, int last, const std::vector<double>& listed) {
    go_to(first, listed);
    first_ = first;
    last_ = last;
    first_seconds_ = cursor_->seconds;
    is_held_ = true;
}

double VideoReader::share() const {
    return last_ == kMostFrames ? cursor_->share() : 1.0 * index() / std::max(last_ - first_, 1);
}

std::vector<double> VideoReader::listed_times(const Path& file) {
    // Enough to show packets that are fields, or leading frames that cannot be decoded.
    constexpr size_t kCompared = 12;
    Cursor cursor(file);
    // These two may have a packet anywhere that shows no frame: a hidden reference, or one that says "no change".
    const AVCodecID codec = cursor.decoder.stream().codecpar->codec_id;
    if (!is_seekable(cursor.decoder.container()) || codec == AV_CODEC_ID_VP8 || codec == AV_CODEC_ID_MPEG4) return {};
    std::vector<int64_t> stamps = packet_stamps(file, kMostFrames);
    if (stamps.size() > kMostFrames || !is_sound_once_sorted(stamps)) return {};
    std::ranges::sort(stamps);
    const ClockOptions clock = cursor.decoder.clock();
    std::vector<double> times = frame_times(stamps, clock).seconds;
    // A seek finds a frame by its timestamp, so each time must be just that.
    for (size_t i = 0; i < times.size(); ++i) {
        const double stated = (static_cast<double>(stamps[i]) - static_cast<double>(stamps[0])) * clock.time_base;
        if (std::abs(times[i] - stated) > kSameTime) return {};
        if (i < kCompared && (!cursor.next() || cursor.decoder.frame().pts != stamps[i])) return {};
    }
    return cursor.damage().empty() ? times : std::vector<double>{};
}

void VideoReader::go_to(int index, const std::vector<double>& listed) {
    const bool is_behind = index < cursor_->index;
    if (seeks_ && !listed.empty() && index != cursor_->index &&
        (is_behind || cursor_->has_key_frame_before(listed.at(static_cast<size_t>(index))))) {
        seeks_ = cursor_->seek(index, listed);
        if (!seeks_) cursor_ = std::make_unique<Cursor>(file_);
    } else if (is_behind) {
        cursor_ = std::make_unique<Cursor>(file_);
    }
    while (cursor_->index < index) {
        if (cursor_->next()) continue;
        const std::string why = cursor_->reshaping;
        cursor_ =
            std::make_unique<Cursor>(file_);  // At the end it no longer holds the frame that it counts as its own.
        throw Error(file_.generic_string(),
                    why.empty() ? fmt::format("damaged: frame {} cannot be decoded", index) : why);
    }
}

std::string VideoReader::truncation() const {
    const int listed = cursor_->decoder.frames_before_truncation();
    if (listed == 0) return "";
    return fmt::format("the file is cut short: its index lists {} frames, and it was read as far as frame {}", listed,
                       cursor_->index);
}
int VideoReader::index() const {
    return cursor_->index - first_;
}
double VideoReader::seconds() const {
    return cursor_->seconds - first_seconds_;
}
FrameTimes VideoReader::times() const {
    return cursor_->times();
}
cv::Size VideoReader::size() const {
    return cursor_->size;
}
Picture VideoReader::picture(cv::Size size) {
    return cursor_->picture(size, true);
}
Picture VideoReader::rough_picture(cv::Size size) {
    return cursor_->picture(size, false);
}
Picture VideoReader::part(cv::Rect area, cv::Size size) {
    const cv::Size2d whole = cursor_->size;
    return cursor_->picture(
        size, true,
        {area.x / whole.width, area.y / whole.height, area.width / whole.width, area.height / whole.height});
}
std::vector<std::string> VideoReader::damage() const {
    return cursor_->damage();
}
std::vector<std::string> VideoReader::warnings() const {
    std::vector<std::string> all = cursor_->damage();
    std::ranges::move(cursor_->remarks(), std::back_inserter(all));
    return all;
}

cv::Rect2d visible_part(const Box& box, cv::Size picture, double least, const Path& file) {
    const auto [x, y, width, height] = box;
    const cv::Rect2d visible = cv::Rect2d(x, y, width, height) & cv::Rect2d({}, cv::Size2d(picture));
    if (std::min(visible.width, visible.height) < least) {
        throw Error(file.generic_string(),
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
