#include "extract/video/frame_clock.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "core/statistics.h"
#include "core/text.h"

namespace framewise {
namespace {

/// Milliseconds. A decimal clock between these, such as a GIF's hundredths, rounds a frame's time enough to matter.
constexpr double kFinestCoarseClock = 1.5;
constexpr double kCoarsestClock = 10.5;
/// So does any clock whose unit is this many steps, which is clearly more than one.
constexpr double kOverAStep = 1.1;

/// Frames: H.264 and HEVC hold back no more than this many.
constexpr size_t kMostReordered = 16;
/// Frames within which wrong timestamps must be back on time. Over more, the usual step is not exact enough to tell.
constexpr size_t kLongestMend = 64;
/// Seconds. A muxer that is given one timestamp twice adds a unit to it, and a unit is at most a millisecond.
constexpr double kNearlySame = 0.0011;
/// Seconds. Less than any time base's unit, and more than arithmetic loses.
constexpr double kSame = 1e-10;
/// Seconds. MPEG's streams must have a timestamp this often, so a longer gap is either a loss or a new clock.
constexpr double kLongestMpegGap = 0.7;
/// Seconds. From here on it is taken to be a new clock, as ffmpeg takes it.
constexpr double kNewMpegClock = 10;

/// Over a dozen frames at a time, which evens out rounding and repeated timestamps.
double usual_step(const std::vector<double>& stated, double otherwise) {
    constexpr size_t kSpan = 12;
    std::vector<size_t> known;
    for (size_t i = 0; i < stated.size(); ++i) {
        if (!std::isnan(stated[i])) known.push_back(i);
    }
    const size_t span = std::clamp<size_t>(known.size() / 3, 1, kSpan);
    std::vector<double> steps;
    for (size_t i = span; i < known.size(); ++i) {
        const double seconds = stated[known[i]] - stated[known[i - span]];
        if (seconds > 0) steps.push_back(seconds / static_cast<double>(known[i] - known[i - span]));
    }
    return steps.empty() ? otherwise : median(steps);
}

/// The seconds that every step is a multiple of. It outlasts a change of container, as from GIF to MP4.
double resolution_of(const std::vector<int64_t>& stamps, double time_base) {
    uint64_t units = 0;
    for (const int64_t stamp : stamps)
        units = std::gcd(units, static_cast<uint64_t>(stamp) - static_cast<uint64_t>(stamps.front()));
    return static_cast<double>(units) * time_base;
}

/// Whether a clock of that resolution rounds times enough to matter. One that counts sixtieths, say, is the game's own.
bool is_coarse(double resolution, double step) {
    const double milliseconds = resolution * 1000;
    const bool is_decimal = std::abs(milliseconds - std::round(milliseconds)) < 1e-6;
    return (is_decimal && milliseconds > kFinestCoarseClock && milliseconds < kCoarsestClock) ||
           resolution > kOverAStep * step;
}

/// The times at a steady rate, perhaps with frames missing, that round to the stated ones. Empty if there are none.
std::vector<double> unrounded(const std::vector<double>& stated, double step, double resolution) {
    constexpr double kMostResidual = 0.75;  // Of the resolution: half for the rounding, and some for the fit.
    std::vector<double> slots{0};
    for (size_t i = 1; i < stated.size(); ++i) {
        const double gap = stated[i] - stated[i - 1];
        slots.push_back(slots.back() + (gap > step + resolution - kSame ? std::round(gap / step) : 1));
    }
    const auto count = static_cast<double>(slots.size());
    const double mean_slot = std::reduce(slots.begin(), slots.end()) / count;
    const double mean_time = std::reduce(stated.begin(), stated.end()) / count;
    double covariance = 0;
    double variance = 0;
    for (size_t i = 0; i < slots.size(); ++i) {
        covariance += (slots[i] - mean_slot) * (stated[i] - mean_time);
        variance += (slots[i] - mean_slot) * (slots[i] - mean_slot);
    }
    const double fitted_step = covariance / variance;
    std::vector<double> seconds;
    double worst = 0;
    for (size_t i = 0; i < slots.size(); ++i) {
        worst = std::max(worst, std::abs(stated[i] - mean_time - (slots[i] - mean_slot) * fitted_step));
        seconds.push_back(slots[i] * fitted_step);
    }
    return worst > kSame && worst <= kMostResidual * resolution ? seconds : std::vector<double>{};
}

/// Goes through the stated times, in which a missing one is NaN, and keeps each that can be believed.
class Follower {
public:
    Follower(const std::vector<double>& stated, double step, bool may_jump)
        : stated_(stated), step_(step), may_jump_(may_jump), origin_(stated.front()) {}

    FrameTimes follow() {
        while (times_.seconds.size() < stated_.size()) {
            const size_t frame = times_.seconds.size();
            const size_t sound = back_on_time(frame);
            sound > frame ? space_evenly(frame, sound) : take(frame);
        }
        return std::move(times_);
    }

private:
    [[nodiscard]] double since_last(size_t frame) const { return stated_[frame] - origin_ - times_.seconds.back(); }

    [[nodiscard]] bool is_on_time(size_t frame) const {
        const auto steps = static_cast<double>(frame + 1 - times_.seconds.size());
        return std::abs(since_last(frame) - steps * step_) < step_ / 2;
    }

    /// The frame that ends a run of wrong timestamps from `first` on; or 0. A gap alone is not wrong: frames get lost.
    [[nodiscard]] size_t back_on_time(size_t first) const {
        if (is_on_time(first)) return 0;
        bool all_rise = true;
        for (size_t frame = first; frame < std::min(first + kLongestMend, stated_.size()); ++frame) {
            all_rise = all_rise && stated_[frame] - stated_[frame - 1] > std::min(kNearlySame, step_ / 10);
            if (!all_rise && is_on_time(frame)) return frame;
        }
        return 0;
    }

    void space_evenly(size_t first, size_t sound) {
        const double step = since_last(sound) / static_cast<double>(sound + 1 - first);
        for (size_t frame = first; frame < sound; ++frame) {
            if (!std::isnan(stated_[frame])) times_.mended.push_back(static_cast<int>(frame));
            times_.seconds.push_back(times_.seconds.back() + step);
        }
        times_.seconds.push_back(stated_[sound] - origin_);
    }

    [[nodiscard]] bool is_time(double gap) const { return gap > kSame && (!may_jump_ || gap < kNewMpegClock); }

    void take(size_t frame) {
        const double gap = since_last(frame);
        if (is_time(gap)) {
            if (may_jump_ && gap > std::max(kLongestMpegGap, 2 * step_))
                times_.breaks.push_back({static_cast<int>(frame), gap - step_});
            times_.seconds.push_back(stated_[frame] - origin_);
            return;
        }
        times_.seconds.push_back(times_.seconds.back() + step_);
        // Some containers have no timestamps for the frames that a decoder still holds at the end.
        if (std::isnan(gap) && frame + kMostReordered >= stated_.size()) return;
        times_.breaks.push_back({static_cast<int>(frame), std::abs(gap) < step_ ? step_ : 0});
        const bool clock_goes_on = frame + 1 < stated_.size() && is_time(since_last(frame + 1) - step_ / 2);
        if (!std::isnan(stated_[frame]) && !clock_goes_on) origin_ = stated_[frame] - times_.seconds.back();
    }

    const std::vector<double>& stated_;
    double step_;
    bool may_jump_;
    double origin_;  ///< The stated time that is 0, on the clock that is now running.
    FrameTimes times_{{0}};
};

}  // namespace

std::vector<std::string> FrameTimes::warnings() const {
    std::vector<std::string> found;
    if (!mended.empty()) {
        found.push_back(
            fmt::format("{}, from frame {}, had a repeated or misplaced timestamp, and took a time from the "
                        "frames either side",
                        counted(mended.size(), "frame"), mended.front()));
    }
    if (!breaks.empty()) {
        found.push_back(fmt::format(
            "the timestamps have a discontinuity at frame {}{}: they repeat, go back or jump, so a count across it is "
            "unsure",
            breaks.front().frame, breaks.size() > 1 ? " and at " + counted(breaks.size() - 1, "later frame") : ""));
    }
    return found;
}

bool is_sound_once_sorted(const std::vector<int64_t>& stamps) {
    std::vector<int64_t> sorted = stamps;
    std::ranges::sort(sorted);
    if (sorted.empty() || sorted.front() == kNoStamp || std::ranges::adjacent_find(sorted) != sorted.end())
        return false;
    std::vector<double> steps;
    size_t backward = 0;
    double furthest_back = 0;
    for (size_t i = 1; i < stamps.size(); ++i) {
        if (i >= kMostReordered && stamps[i] < sorted[i - kMostReordered]) return false;
        backward += size_t{stamps[i] < stamps[i - 1]};
        furthest_back = std::max(furthest_back, static_cast<double>(stamps[i - 1]) - static_cast<double>(stamps[i]));
        steps.push_back(static_cast<double>(sorted[i]) - static_cast<double>(sorted[i - 1]));
    }
    // A stray timestamp is rare, and is far off or sorts into the middle of another frame's step. B-frames are not so.
    constexpr size_t kRare = 20;       // Fewer than one frame in this many.
    constexpr double kPartStep = 0.6;  // Of the usual step.
    if (backward == 0 || backward * kRare >= stamps.size()) return true;
    const double step = median(steps);
    return std::ranges::min(steps) > kPartStep * step && furthest_back <= kMostReordered * step;
}

FrameTimes frame_times(std::vector<int64_t> stamps, const ClockOptions& options) {
    if (stamps.empty()) return {};
    // AVI, and raw H.264 that was put in a container, stamp frames in the order of decoding.
    if (!std::ranges::is_sorted(stamps) && is_sound_once_sorted(stamps)) std::ranges::sort(stamps);
    std::vector<double> stated;
    for (const int64_t stamp : stamps)
        stated.push_back(stamp == kNoStamp ? NAN : static_cast<double>(stamp) * options.time_base);
    const double step = usual_step(stated, options.default_step);
    if (stamps.front() == kNoStamp) {
        const auto known = std::ranges::find_if(stated, [](double time) { return !std::isnan(time); });
        stated.front() = known == stated.end() ? 0 : *known - step * static_cast<double>(known - stated.begin());
    } else if (std::ranges::is_sorted(stamps)) {
        const double resolution = resolution_of(stamps, options.time_base);
        FrameTimes times{is_coarse(resolution, step) ? unrounded(stated, step, resolution) : std::vector<double>{}};
        for (size_t i = 1; i < times.seconds.size(); ++i) {
            if (stamps[i] == stamps[i - 1]) times.mended.push_back(static_cast<int>(i));
        }
        if (!times.seconds.empty()) return times;
    }
    return Follower(stated, step, options.may_jump).follow();
}

}  // namespace framewise
