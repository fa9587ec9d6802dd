#include "measure/count/onsets.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/statistics.h"

namespace framewise {
namespace {

/// What an onset is compared with, and how soon a sprite's next pose follows. Longer than a sprite's idle step.
constexpr double kMomentSeconds = 0.1;
constexpr double kLeastRestSeconds = 0.15;
/// A wind-up's strike comes within this long of its onset, and is no new action.
constexpr double kWindUpSeconds = 0.3;
/// Times the motion of the moment before: on each of an action's first frames, and at their peak.
constexpr double kFirstStep = 1.7;
constexpr double kPeak = 3;
constexpr size_t kFirstFrames = 3;
constexpr double kLeastMotion = 0.0012;  // Of the body's height. Less is compression.
/// A sprite's new pose covers this much new area, or this much if it was walking, whose steps are leaps too. It is this
/// many times as violent as any just before, and is followed by this share of itself.
constexpr double kLeastLeap = 0.007;
constexpr double kLeastLeapFromAWalk = 0.04;
constexpr double kLeapTimes = 2.5;
constexpr double kFollowingLeap = 0.35;

/// One of the game's pictures in which the body was free to move.
struct Beat {
    int frame = 0;
    double motion = 0;
    double leap = 0;
    double violence = 0;  ///< Their product: something that passes over a still body leaps, but does not move it.
    double changed = 0;
    bool after_hitlag = false;
};

class Beats {
public:
    Beats(const ActorHitlag& actor, const Timeline& timeline)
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
    [[nodiscard]] Value most(Value Beat::* measure, size_t from, size_t to) const {
        Value largest{};
        for (size_t i = from; i < std::min(to, all.size()); ++i) largest = std::max(largest, all[i].*measure);
        return largest;
    }

    [[nodiscard]] double quantile_of(double Beat::* measure, size_t from, size_t to, double share) const {
        std::vector<double> values;
        for (size_t i = from; i < to; ++i) values.push_back(all[i].*measure);
        return quantile(values, share);
    }

    std::vector<Beat> all;

private:
    double per_second_;
};

bool starts_smoothly(const Beats& beats, size_t i, size_t from) {
    const double before = beats.quantile_of(&Beat::motion, from, i, 0.8);  // One noisy frame is no motion.
    if (before <= 0 || i + kFirstFrames > beats.all.size()) return false;
    for (size_t j = i; j < i + kFirstFrames && !beats.all[j].after_hitlag; ++j) {
        if (beats.all[j].motion < kFirstStep * before) return false;
    }
    return beats.most(&Beat::motion, i, i + kFirstFrames + 1) >= std::max(kPeak * before, kLeastMotion);
}

bool starts_with_a_leap(const Beats& beats, size_t i, size_t from) {
    const Beat& beat = beats.all[i];
    const size_t soon = i + 1 + beats.count_in(kMomentSeconds);
    const bool was_walking = beats.quantile_of(&Beat::changed, from, i, 0.5) > beat.changed / 2;
    const bool goes_on = beats.most(&Beat::leap, i + 1, soon) >= kFollowingLeap * beat.leap ||
                         beats.most(&Beat::after_hitlag, i + 1, soon);
    return goes_on && beat.leap >= (was_walking ? kLeastLeapFromAWalk : kLeastLeap) &&
           beat.motion >= std::max(beats.most(&Beat::motion, from, i) / 2, 2 * beats.all[i - 1].motion) &&
           beat.violence >= kLeapTimes * beats.most(&Beat::violence, from, i);
}

}  // namespace

std::vector<Turn> find_onsets(const ActorHitlag& actor, const Timeline& timeline) {
    const Beats beats(actor, timeline);
    const size_t moment = beats.count_in(kMomentSeconds);
    std::vector<Turn> onsets;
    size_t winding_until = 0;
    for (size_t i = moment / 2; i < beats.all.size(); ++i) {
        const size_t from = i - std::min(i, moment);
        if (beats.all[i].after_hitlag) winding_until = i + moment / 2;
        if (i < winding_until) continue;
        const bool smoothly = starts_smoothly(beats, i, from);
        if (!smoothly && !starts_with_a_leap(beats, i, from)) continue;
        onsets.push_back({beats.all[i].frame});
        // A leap that comes soon after other motion may be the end of that, with the real start still to come.
        const bool winds_up = smoothly || starts_with_a_leap(beats, i, i - std::min(i, 2 * moment));
        winding_until = i + 1 + (winds_up ? beats.count_in(kWindUpSeconds) : moment);
    }
    return onsets;
}

std::vector<Stretch> find_rests(const ActorHitlag& actor, const Timeline& timeline) {
    const Beats beats(actor, timeline);
    const size_t length = beats.count_in(kLeastRestSeconds);
    std::vector<double> peaks;
    for (size_t i = 0; i + length <= beats.all.size(); ++i) peaks.push_back(beats.most(&Beat::motion, i, i + length));
    // Half way, by ratio, between the body at its quietest and at its busiest.
    const double quiet = std::max(quantile(peaks, 0.05), kLeastMotion / 4);
    const double most = std::max(std::sqrt(quiet * quantile(peaks, 0.95)), 1.5 * quiet);
    std::vector<Stretch> rests;
    for (size_t i = 0; i < peaks.size(); ++i) {
        if (peaks[i] > most || beats.most(&Beat::after_hitlag, i + 1, i + length)) continue;
        const Stretch rest{beats.all[i].frame, beats.all[i + length - 1].frame + 1};
        if (rests.empty() || rests.back().end < rest.start) rests.push_back(rest);
        rests.back().end = rest.end;
    }
    return rests;
}

}  // namespace framewise
