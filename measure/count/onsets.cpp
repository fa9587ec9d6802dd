#include "measure/count/onsets.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/statistics.h"

namespace framewise {
namespace {

/// One of the game's pictures in which the body was free to move.
struct PoseSample {
    int frame = 0;
    double motion = 0;
    double leap = 0;
    double leap_motion = 0;  ///< Their product: something that passes over a still body leaps, but does not move it.
    double changed = 0;
    bool after_hitlag = false;
};

class PoseSamples {
public:
    PoseSamples(const ActorHitlag& actor, const Timeline& timeline)
        : per_second_(std::max(std::min(timeline.health.picture_fps, timeline.game_fps), 1.0)) {
        auto event = actor.events.begin();
        bool halted = false;
        for (const Moment& moment : timeline.moments) {
            while (event != actor.events.end() && (event->end <= moment.frame || !event->is_sure())) ++event;
            const bool was_halted = std::exchange(halted, event != actor.events.end() && event->start <= moment.frame);
            const SubjectChange& change = actor.series.frames[static_cast<size_t>(moment.frame)];
            if (!halted && moment.frame > 0)
                all.push_back({moment.frame, change.pose_motion, change.leap, change.pose_motion * change.leap,
                               change.changed_own, was_halted});
        }
    }

    [[nodiscard]] size_t count_in(double seconds) const {
        return std::max<size_t>(static_cast<size_t>(std::lround(seconds * per_second_)), 2);
    }

    template <typename Value>
    [[nodiscard]] Value most(Value PoseSample::* measure, size_t from, size_t to) const {
        Value largest{};
        for (size_t i = from; i < std::min(to, all.size()); ++i) largest = std::max(largest, all[i].*measure);
        return largest;
    }

    [[nodiscard]] double quantile_of(double PoseSample::* measure, size_t from, size_t to, double share) const {
        std::vector<double> values;
        for (size_t i = from; i < to; ++i) values.push_back(all[i].*measure);
        return quantile(values, share);
    }

    std::vector<PoseSample> all;

private:
    double per_second_;
};

bool starts_smoothly(const PoseSamples& samples, size_t i, size_t from, const OnsetOptions& options) {
    const double before = samples.quantile_of(&PoseSample::motion, from, i, options.baseline_quantile);
    if (before <= 0 || i + options.first_frames > samples.all.size()) return false;
    for (size_t j = i; j < i + options.first_frames && !samples.all[j].after_hitlag; ++j) {
        if (samples.all[j].motion < options.first_ratio * before) return false;
    }
    return samples.most(&PoseSample::motion, i, i + options.first_frames + 1) >=
           std::max(options.peak_ratio * before, options.least_motion);
}

bool starts_with_a_leap(const PoseSamples& samples, size_t i, size_t from, const OnsetOptions& options) {
    const PoseSample& sample = samples.all[i];
    const size_t soon = i + 1 + samples.count_in(options.baseline_seconds);
    const bool was_walking =
        samples.quantile_of(&PoseSample::changed, from, i, 0.5) > sample.changed * options.walking_share;
    const bool goes_on = samples.most(&PoseSample::leap, i + 1, soon) >= options.following_leap * sample.leap ||
                         samples.most(&PoseSample::after_hitlag, i + 1, soon);
    return goes_on && sample.leap >= (was_walking ? options.least_leap_from_a_walk : options.least_leap) &&
           sample.motion >= std::max(samples.most(&PoseSample::motion, from, i) / options.leap_under_most,
                                     options.leap_over_last * samples.all[i - 1].motion) &&
           sample.leap_motion >= options.leap_ratio * samples.most(&PoseSample::leap_motion, from, i);
}

}  // namespace

std::vector<Turn> find_onsets(const ActorHitlag& actor, const Timeline& timeline, const OnsetOptions& options) {
    const PoseSamples samples(actor, timeline);
    const size_t moment = samples.count_in(options.baseline_seconds);
    std::vector<Turn> onsets;
    size_t winding_until = 0;
    for (size_t i = moment / 2; i < samples.all.size(); ++i) {
        const size_t from = i - std::min(i, moment);
        if (samples.all[i].after_hitlag) winding_until = i + moment / 2;
        if (i < winding_until) continue;
        const bool smoothly = starts_smoothly(samples, i, from, options);
        if (!smoothly && !starts_with_a_leap(samples, i, from, options)) continue;
        onsets.push_back({samples.all[i].frame});
        // A leap that comes soon after other motion may be the end of that, with the real start still to come.
        const bool winds_up = smoothly || starts_with_a_leap(samples, i, i - std::min(i, 2 * moment), options);
        winding_until = i + 1 + (winds_up ? samples.count_in(options.wind_up_seconds) : moment);
    }
    return onsets;
}

std::vector<Stretch> find_rests(const ActorHitlag& actor, const Timeline& timeline, const OnsetOptions& options) {
    const PoseSamples samples(actor, timeline);
    const size_t length = samples.count_in(options.least_rest_seconds);
    std::vector<double> peaks;
    for (size_t i = 0; i + length <= samples.all.size(); ++i)
        peaks.push_back(samples.most(&PoseSample::motion, i, i + length));
    const double quiet =
        std::max(quantile(peaks, options.quiet_quantile), options.least_motion * options.quiet_floor_share);
    const double most =
        std::max(std::sqrt(quiet * quantile(peaks, options.busy_quantile)), options.least_rest_ratio * quiet);
    std::vector<Stretch> rests;
    for (size_t i = 0; i < peaks.size(); ++i) {
        if (peaks[i] > most || samples.most(&PoseSample::after_hitlag, i + 1, i + length)) continue;
        const Stretch rest{samples.all[i].frame, samples.all[i + length - 1].frame + 1};
        if (rests.empty() || rests.back().end < rest.start) rests.push_back(rest);
        rests.back().end = rest.end;
    }
    return rests;
}

}  // namespace framewise
