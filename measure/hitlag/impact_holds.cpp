#include <algorithm>
#include <cmath>
#include <optional>

#include "measure/hitlag/holds.h"

namespace framewise {
namespace {

// What a sure event needs. Areas are in the subject's height squared; motion is in the signal's logarithm.
constexpr double kSureFlash = 0.025;
constexpr double kSureSpark = 0.01;
constexpr double kSureJolt = 0.04;
constexpr double kSureFall = 0.7;
constexpr double kSureRise = 0.8;
constexpr double kSureStep = 0.75;
/// Patches that froze with the pose and moved again with it, of about the size of a torso.
constexpr double kSureThaw = 0.08;
/// With this much changing round the subject, its stillness cannot be seen down to the pixel.
constexpr double kBusyView = 0.2;
/// But it must still be slow: this many heights a second for each unit of area that changes.
constexpr double kStrayPerBusy = 0.8;
constexpr double kLongestSeconds = 0.6;
/// Few hitlags are longer, and many pauses between two moves are.
constexpr double kUsualSeconds = 0.38;
constexpr double kLeastStep = 0.4;

struct Impact {
    size_t at = 0;
    double flash = 0;  ///< Each over what a sure event needs.
    double spark = 0;
};

/// Something bright and in rare colours appears. Either alone is common: a limb is bright, and scenery scrolls in.
Impact impact_at(const PoseSignal& signal, size_t i) {
    const double rare = std::max(signal[i].rare_colour, signal[i + 1].rare_colour);
    return {i, std::sqrt(rare * signal[i].glare) / kSureFlash, rare / kSureSpark};
}

std::vector<Impact> find_impacts(const PoseSignal& signal) {
    std::vector<Impact> impacts;
    for (size_t i = 2; i + 3 < signal.size(); ++i) {
        const Impact here = impact_at(signal, i);
        // A trail leads up to a hit and the spark grows on after it; the hit is the peak.
        const double beside = std::max(impact_at(signal, i - 1).flash, impact_at(signal, i + 1).flash);
        const bool is_outshone = beside >= 1 && beside > here.flash;
        if (!is_outshone && std::max(here.flash, here.spark) >= 0.6) impacts.push_back(here);
    }
    return impacts;
}

double thawed_area(const PoseSignal& signal, size_t start, size_t end) {
    for (const Thaw& thaw : signal[end].thaws) {
        if (thaw.frozen_on == signal.frame(start - 1) && end > start + 1) return thaw.area;
    }
    return 0;
}

struct Ending {
    size_t at = 0;
    double step = 0;
    double lead = 0;  ///< Of its score over the next best's.
};

/// How well the pose's moving again on `end` explains the signal: a sharp rise, to above anything in the hold, with no
/// rise before it. An effect that passes over the body makes a rise too, but an early one that falls back.
double ending_score(const PoseSignal& signal, size_t start, size_t end) {
    const double step = signal.step(end);
    const double before = signal.motion(start - 1);
    const double level = signal.median_motion(start, end);
    double top = signal.motion(end - 1);
    double lowest_since = INFINITY;
    double lasting_rise = 0;
    double sharpest_rise = 0;
    double late_bump = 0;
    for (size_t i = end - 1; i > start; --i) {
        top = std::max(top, signal.motion(i));
        lowest_since = std::min(lowest_since, signal.motion(i));
        lasting_rise = std::max(lasting_rise, lowest_since - signal.motion(i - 1));
        sharpest_rise = std::max(sharpest_rise, signal.step(i));
        if (i >= start + 4 && i + 3 >= end) late_bump = std::max(late_bump, signal.median_motion(i - 1, i + 1) - level);
    }
    const auto beyond = [](double value, double allowed) { return std::max(value - allowed, 0.0); };
    const double thaw = std::min(thawed_area(signal, start, end) / kSureThaw, 2.5) * std::clamp(step - 0.6, 0.0, 1.0);
    const double in_favour = std::min(step, 1.8) + 0.7 * std::min(signal.motion(end) - top, 1.0) + 0.7 * thaw;
    const double moved_sooner = 0.7 * lasting_rise + 1.5 * beyond(sharpest_rise, 1.25) + 2 * beyond(late_bump, 0.4) +
                                2 * beyond(top, before - 0.3);
    // Compression refreshes a still picture in one small jump; an animation that resumes is large, and goes on.
    const bool stops_again =
        end + 1 < signal.size() && signal.motion(end + 1) < level + 0.4 && level > std::log(kDeadStill);
    const double too_feeble = 0.6 * beyond(before - signal.motion(end), 1) + (stops_again ? 0.6 : 0);
    return in_favour - moved_sooner - too_feeble - 2.5 * signal.seconds(start, end);
}

/// With no effect to blame, a body that was still to the pixel has moved again as soon as any part of it has.
std::optional<Ending> first_stir(const PoseSignal& signal, size_t start) {
    for (size_t end = start + 3; end < signal.size() && signal.seconds(start, end) <= kLongestSeconds; ++end) {
        const double whole = signal.median_of(&SubjectChange::pose_motion, start, end);
        const double part = signal.median_of(&SubjectChange::stillest_motion, start, end);
        if (part > kDeadStill) break;
        const double whole_rise = whole <= kDeadStill ? std::log(signal[end].pose_motion / whole) : 0;
        const double rise = std::max(whole_rise, std::log(signal[end].stillest_motion / part) - 0.5);
        if (rise > 1) return Ending{end, rise, 1};
    }
    return std::nullopt;
}

std::optional<Ending> best_ending(const PoseSignal& signal, size_t start) {
    std::vector<std::pair<double, size_t>> scored;
    for (size_t end = start + 1; end < signal.size() && signal.seconds(start, end) <= kLongestSeconds; ++end) {
        if (signal.step(end) >= kLeastStep) scored.emplace_back(ending_score(signal, start, end), end);
    }
    if (scored.empty()) return std::nullopt;
    std::ranges::sort(scored, std::greater{});
    const auto [score, end] = scored.front();
    // A picture that spans several ticks may show only the first of the new motion, so the rise comes in two steps.
    const bool in_two_steps = end > start + 1 &&
                              std::min(signal.ticks(end - 2, end - 1), signal.ticks(end - 1, end)) > 1.5 &&
                              signal.step(end - 1) > 0.3;
    const size_t first_moving = in_two_steps ? end - 1 : end;
    const auto rival = std::ranges::find_if(
        scored, [&, last = end](const auto& other) { return other.second < first_moving || other.second > last; });
    return Ending{first_moving, signal.motion(end) - signal.motion(first_moving - 1),
                  rival == scored.end() ? INFINITY : score - rival->first};
}

/// How much more the motion falls on the impact's own picture than on the next.
double fall_on_impact(const PoseSignal& signal, const Impact& impact) {
    return signal.step(impact.at + 1) - signal.step(impact.at);
}

/// Some games draw the spark with the blow's last movement and some a tick later, but each does it always the same
/// way, so the recording's clear hits vote. A spark also adds motion to its own picture, which is allowed for.
double lean_to_early_start(const PoseSignal& signal, const std::vector<Impact>& impacts) {
    constexpr double kSparkMotion = 0.8;
    double votes = 0;
    double voters = 1;
    for (const Impact& impact : impacts) {
        if (impact.flash < 1 || signal.motion(impact.at - 1) - signal.motion(impact.at + 1) < kSureFall) continue;
        votes += std::clamp(fall_on_impact(signal, impact) + kSparkMotion, -1.5, 1.5);
        ++voters;
    }
    return kSparkMotion + votes / voters;
}

/// The victim is knocked one way and back within the hold's first pictures. A charge's flicker goes on outside it.
double jolt_in(const PoseSignal& signal, size_t start, size_t end) {
    const auto most_shaken = [&](size_t from, size_t to) {
        double area = 0;
        for (size_t i = from; i < std::min(to, signal.size()); ++i) {
            if (signal[i].shaken > 0.2 * signal[i].changed_wide) area = std::max<double>(area, signal[i].shaken);
        }
        return area;
    };
    const double outside =
        std::max(most_shaken(std::max<size_t>(start, 5) - 5, start), most_shaken(start + 6, end + 5));
    return (most_shaken(start + 1, std::min(end, start + 4)) - outside / 2) / kSureJolt;
}

bool is_all_still(const PoseSignal& signal, size_t start, size_t end) {
    return signal.median_of(&SubjectChange::pose_motion, start, end) <= kDeadStill;
}

/// The best sign that something was hit, over what a sure event needs.
std::pair<double, std::string_view> contact_of(const PoseSignal& signal, const Impact& impact, size_t start,
                                               size_t end) {
    // One or two still pictures are common in any animation, so they need a larger flash.
    const auto pictures = static_cast<double>(end - start);
    // So does a dead stop, which any sprite or looping pose makes.
    const bool dead_stop =
        signal.step(start) <= -1 && signal.median_of(&SubjectChange::stillest_motion, start, end) <= kDeadStill;
    const std::pair<double, std::string_view> flash{impact.flash / std::max(dead_stop ? 2.0 : 1.0, 9 - 3 * pictures),
                                                    "a flash"};
    if (pictures < 3 || !dead_stop) return flash;

    // A sprite's spark is small, and its stop is dead.
    const double spark = std::max(impact.spark, impact_at(signal, start).spark);
    const double jolt = jolt_in(signal, start, end);

    const double reaction = std::min<double>(signal[start].new_colour, signal[start].rare_colour) / kSureSpark;
    return std::max(
        {flash,
         {std::min({1.15 * std::sqrt(spark * std::max(jolt, 0.0)), 1.6 * spark, 1.5 * jolt}), "a spark and a jolt"},
         {is_all_still(signal, start, end) ? reaction : std::min(reaction, 0.9), "a change beside a dead stop"}});
}

/// Still to the pixel; or frozen and thawed together with a patch; or slow, where the view is too busy to show more.
double stillness_of(const PoseSignal& signal, size_t start, size_t end) {
    const double stillest = signal.median_of(&SubjectChange::stillest_motion, start, end);
    const double busy = signal.median_of(&SubjectChange::changed_near, start, end);
    const double speed = stillest * static_cast<double>(end - start) / signal.seconds(start, end);
    return std::max({kDeadStill / stillest, thawed_area(signal, start, end) / kSureThaw,
                     std::min(busy / kBusyView, kStrayPerBusy * busy / speed)});
}

Hold judge(const PoseSignal& signal, const Impact& impact, size_t start, const Ending& ending) {
    const size_t end = ending.at;
    const auto [contact, sign] = contact_of(signal, impact, start, end);
    // The blow's last picture may hold only part of a step.
    const double fall = std::max(signal.motion(start - 1), signal.motion(start - 2) - 0.8) -
                        signal.median_motion(start, std::min(end, start + 3));
    const double rise = std::max(signal.motion(end) - signal.median_motion(start, end), 0.75 * ending.step);
    const double stillness = stillness_of(signal, start, end);
    const bool all_still = is_all_still(signal, start, end);
    // A large flash blurs the picture that the pose stops on, so a sharp end may make up for a soft start.
    const double allowance = contact >= 3 && ending.step >= 2 * kSureStep ? 1.5 : 1;
    const auto [strength, weakest] = std::min<std::pair<double, std::string_view>>({
        {contact, "there is little sign that anything was hit"},
        {allowance * fall / kSureFall, "the pose does not stop sharply"},
        {rise / (end - start > 2 ? kSureRise : 1.5 * kSureRise), "the pose hardly moves afterwards"},
        {ending.step / kSureStep, "the pose does not start again sharply"},
        {stillness >= 1 ? 2 * stillness : stillness * stillness, "the pose is not quite still"},
        {0.75 + ending.lead, "it could as well end on another frame"},
        {all_still ? INFINITY : std::pow(kUsualSeconds / signal.seconds(start, end), 2),
         "it is long enough to be a pause"},
    });
    return {start, end,    strength, std::log(contact + 1e-9) + std::min(fall, 2.0) - 0.3 * signal.step(start),
            sign,  weakest};
}

}  // namespace

std::vector<Hold> holds_after_impacts(const PoseSignal& signal) {
    const std::vector<Impact> impacts = find_impacts(signal);
    const double lean = lean_to_early_start(signal, impacts);
    std::vector<Hold> holds;
    for (const Impact& impact : impacts) {
        const size_t start = fall_on_impact(signal, impact) + lean > 0 ? impact.at : impact.at + 1;
        std::optional<Ending> ending = impact.flash < 1 ? first_stir(signal, start) : std::nullopt;
        if (!ending) ending = best_ending(signal, start);
        if (ending) holds.push_back(judge(signal, impact, start, *ending));
    }
    return holds;
}

}  // namespace framewise
