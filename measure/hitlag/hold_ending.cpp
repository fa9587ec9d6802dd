#include "measure/hitlag/hold_ending.h"

#include <algorithm>
#include <cmath>

namespace framewise {
namespace {

constexpr double kLongestSeconds = 0.6;
/// In the signal's logarithm, as are the weights below. They were set on recordings of five games at once.
constexpr double kLeastStep = 0.4;
constexpr double kTorsoArea = 0.08;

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
    const double thaw = std::min(thaw_between(signal, start, end), 2.5) * std::clamp(step - 0.6, 0.0, 1.0);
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

}  // namespace

double thaw_between(const PoseSignal& signal, size_t start, size_t end) {
    for (const Thaw& thaw : signal[end].thaws) {
        if (thaw.frozen_on == signal.frame(start - 1) && end > start + 1) return thaw.area / kTorsoArea;
    }
    return 0;
}

std::optional<Ending> find_ending(const PoseSignal& signal, size_t start, bool under_effect) {
    const std::optional<Ending> stir = under_effect ? std::nullopt : first_stir(signal, start);
    return stir ? stir : best_ending(signal, start);
}

}  // namespace framewise
