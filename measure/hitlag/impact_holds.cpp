#include <algorithm>
#include <cmath>
#include <optional>

#include "measure/hitlag/contact.h"
#include "measure/hitlag/hold_ending.h"
#include "measure/hitlag/holds.h"

namespace framewise {
namespace {

// What a sure event needs. Areas are in the subject's height squared; motion is in the signal's logarithm.
constexpr double kSureFall = 0.7;
constexpr double kSureRise = 0.8;
constexpr double kSureStep = 0.75;
/// In a busy view the pose must still be slow: this many heights a second for each unit of area that changes.
constexpr double kStrayPerBusy = 0.8;
/// Few hitlags are longer, and many pauses between two moves are.
constexpr double kUsualSeconds = 0.38;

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

/// Still to the pixel; or frozen and thawed together with a patch; or slow, where the view is too busy to show more.
double stillness_of(const PoseSignal& signal, size_t start, size_t end) {
    const double stillest = signal.median_of(&SubjectChange::stillest_motion, start, end);
    const double busy = signal.median_of(&SubjectChange::changed_near, start, end);
    const double speed = stillest * static_cast<double>(end - start) / signal.seconds(start, end);
    return std::max({kDeadStill / stillest, thaw_between(signal, start, end),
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
    const bool all_still = signal.is_all_still(start, end);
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
        const std::optional<Ending> ending = find_ending(signal, start, impact.flash >= 1);
        if (ending) holds.push_back(judge(signal, impact, start, *ending));
    }
    return holds;
}

}  // namespace framewise
