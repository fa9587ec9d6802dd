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
constexpr double kSureFall = 0.8;
constexpr double kSureRise = 0.8;
constexpr double kSureStep = 0.75;
/// Patches that froze with the pose and moved again with it, of about the size of a torso.
constexpr double kSureThaw = 0.08;
/// With this much changing round the subject, its stillness cannot be seen down to the pixel.
constexpr double kBusyView = 0.2;
/// But it must still be slow: this many heights a second for each unit of area that changes.
constexpr double kStrayPerBusy = 0.9;
constexpr double kLongestSeconds = 0.6;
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
        const bool is_peak =
            here.flash >= impact_at(signal, i - 1).flash && here.flash >= impact_at(signal, i + 1).flash;
        if (here.flash >= 1 ? is_peak : std::max(here.flash, here.spark) >= 0.6) impacts.push_back(here);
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
    double score = -INFINITY;
    double lead = INFINITY;  ///< Over the next best.
};

/// The best picture for the pose to have moved again on: a sharp rise, to above anything in the hold, with no lasting
/// rise before it. An effect that passes over the body makes a rise too, but one that falls back.
std::optional<Ending> best_ending(const PoseSignal& signal, size_t start) {
    Ending best;
    for (size_t end = start + 1; end < signal.size() && signal.seconds(start, end) <= kLongestSeconds; ++end) {
        const double step = signal.step(end);
        if (step < kLeastStep) continue;
        double top = signal.motion(end - 1);
        double lowest_since = INFINITY;
        double lasting_rise = 0;
        double sharpest_rise = 0;
        for (size_t i = end - 1; i > start; --i) {
            top = std::max(top, signal.motion(i));
            lowest_since = std::min(lowest_since, signal.motion(i));
            lasting_rise = std::max(lasting_rise, lowest_since - signal.motion(i - 1));
            sharpest_rise = std::max(sharpest_rise, signal.step(i));
        }
        const double before = signal.motion(start - 1);
        const double thaw =
            std::min(thawed_area(signal, start, end) / kSureThaw, 2.5) * std::clamp(step - 0.6, 0.0, 1.0);
        const double score = std::min(step, 1.8) + 0.7 * std::min(signal.motion(end) - top, 1.0) + 0.4 * thaw -
                             0.7 * lasting_rise - 1.5 * std::max(sharpest_rise - 1.25, 0.0) -
                             2 * std::max(top - before + 0.3, 0.0) - 2.5 * signal.seconds(start, end) -
                             0.3 * std::max(before - signal.motion(end) - 1, 0.0);
        const double lead = std::min(std::abs(score - best.score), score > best.score ? INFINITY : best.lead);
        if (score > best.score) best = {end, score};
        best.lead = lead;
    }
    return best.at > 0 ? std::optional(best) : std::nullopt;
}

/// How much more the motion falls on the impact's own picture than on the next.
double fall_on_impact(const PoseSignal& signal, const Impact& impact) {
    return signal.step(impact.at + 1) - signal.step(impact.at);
}

/// Some games draw the spark with the blow's last movement and some a tick later, but each does it always the same
/// way, so the recording's clear hits vote. A spark also adds motion to its own picture, which is allowed for.
double lean_to_early_start(const PoseSignal& signal, const std::vector<Impact>& impacts) {
    constexpr double kSparkMotion = 0.5;
    double votes = 0;
    double voters = 1;
    for (const Impact& impact : impacts) {
        if (impact.flash < 1 || signal.motion(impact.at - 1) - signal.motion(impact.at + 1) < kSureFall) continue;
        votes += std::clamp(fall_on_impact(signal, impact) + kSparkMotion, -1.5, 1.5);
        ++voters;
    }
    return kSparkMotion + votes / voters;
}

/// The victim is knocked one way and back within the hold's first pictures.
double jolt_in(const PoseSignal& signal, size_t start, size_t end) {
    double area = 0;
    for (size_t i = start + 1; i < std::min(end, start + 4); ++i) {
        if (signal[i].shaken > 0.2 * signal[i].changed_wide) area = std::max<double>(area, signal[i].shaken);
    }
    return area / kSureJolt;
}

Hold judge(const PoseSignal& signal, const Impact& impact, size_t start, const Ending& ending) {
    const size_t end = ending.at;
    const double stillest = signal.median_of(&SubjectChange::stillest_motion, start, end);
    const double jolt = stillest <= kDeadStill && end - start >= 3
                            ? std::min({jolt_in(signal, start, end),
                                        std::max(impact.spark, impact_at(signal, start).spark), -signal.step(start)})
                            : 0;
    // One or two still pictures are common in any animation, so they need a larger flash.
    const double flash = impact.flash / std::max(1.0, 7.0 - 2.75 * static_cast<double>(end - start));
    const double faint =
        stillest <= kDeadStill && end - start >= 3 ? std::min(signal[impact.at].new_colour / kSureSpark, 0.9) : 0;
    // The blow's last picture may hold only part of a step.
    const double fall = std::max(signal.motion(start - 1), signal.motion(start - 2) - 0.8) -
                        signal.median_motion(start, std::min(end, start + 3));
    const double busy = signal.median_of(&SubjectChange::changed_near, start, end);
    const double stillness = std::max({kDeadStill / stillest, thawed_area(signal, start, end) / kSureThaw,
                                       std::min(busy / kBusyView, kStrayPerBusy * busy * signal.seconds(start, end) /
                                                                      static_cast<double>(end - start) / stillest)});
    const double contact = std::max({flash, jolt, faint});
    const auto [strength, weakest] = std::min<std::pair<double, std::string_view>>({
        {contact, "little sign that anything was hit"},
        {fall / kSureFall, "the pose does not stop sharply"},
        {(signal.motion(end) - signal.median_motion(start, end)) / kSureRise, "the pose hardly moves afterwards"},
        {signal.step(end) / kSureStep, "the pose does not start again sharply"},
        {stillness >= 1 ? 2 * stillness : stillness * stillness, "the pose is not quite still"},
        {0.7 + ending.lead, "it could as well end on another frame"},
    });
    return {start,
            end,
            strength,
            std::log(contact + 1e-9) + std::min(fall, 2.0) - 0.3 * signal.step(start),
            jolt > flash ? "a spark and a jolt" : "a flash",
            weakest};
}

}  // namespace

std::vector<Hold> holds_after_impacts(const PoseSignal& signal) {
    const std::vector<Impact> impacts = find_impacts(signal);
    const double lean = lean_to_early_start(signal, impacts);
    std::vector<Hold> holds;
    for (const Impact& impact : impacts) {
        const size_t start = fall_on_impact(signal, impact) + lean > 0 ? impact.at : impact.at + 1;
        if (const std::optional<Ending> ending = best_ending(signal, start))
            holds.push_back(judge(signal, impact, start, *ending));
    }
    return holds;
}

}  // namespace framewise
