#include <algorithm>

#include "measure/hitlag/holds.h"

namespace framewise {
namespace {

/// The area of a body's outline, moved by a pixel or two.
constexpr double kShakenArea = 0.03;
/// Of all that changes; a scrolling pattern returns by chance in less than this.
constexpr double kShakenShare = 0.12;
constexpr double kUsualShakenShare = 0.5;
constexpr double kLeastShakes = 4;
/// A change of pose takes one picture out of a shake. A charge's flicker misses more.
constexpr double kLeastUnbroken = 0.75;
constexpr double kLongestSeconds = 1;

/// A subject that is itself the one shaking is resampled, and seems less still. That is allowed for unless this much
/// changes, when it is the camera that shakes.
constexpr double kWholeScene = 0.5;

bool shakes(const PoseSignal& signal, size_t i) {
    if (i >= signal.size()) return false;
    const SubjectChange& change = signal[i];
    return change.shaken > kShakenArea && change.shaken > kShakenShare * change.changed_wide &&
           change.stillest_motion < (change.changed_wide < kWholeScene ? 3 : 1) * kDeadStill;
}

/// The first return to a former place is the shake's second picture, or its third if the victim's pose changed late.
size_t start_before(const PoseSignal& signal, size_t first_return) {
    const size_t start = first_return - 1;
    const double shaking = signal[first_return].changed_wide;
    const auto joins = [&](size_t i) { return signal[i].changed_wide > shaking / 2; };
    const auto subject_moves = [&](size_t i) {
        return signal[i].changed_own > 2 * signal[first_return].changed_own + 0.04;
    };
    const bool late = start >= 3 && !subject_moves(start - 1) && subject_moves(start - 2) && joins(start - 1);
    return late ? start - 1 : start;
}

}  // namespace

std::vector<Hold> holds_beside_a_shake(const PoseSignal& signal) {
    std::vector<Hold> holds;
    for (size_t first = 2; first < signal.size(); ++first) {
        if (!shakes(signal, first)) continue;
        size_t end = first;
        double count = 0;
        double plain = 0;
        for (; shakes(signal, end) || shakes(signal, end + 1) || shakes(signal, end + 2); ++end) {
            count += shakes(signal, end) ? 1 : 0;
            plain += signal[end].shaken > kUsualShakenShare * signal[end].changed_wide ? 1 : 0;
        }
        const auto length = static_cast<double>(end - first);
        if (end < signal.size() && count >= kLeastShakes && count >= kLeastUnbroken * length && plain >= length / 2 &&
            signal.seconds(first, end) <= kLongestSeconds) {
            holds.push_back({start_before(signal, first), end, std::min(count / kLeastShakes, 3.0), 100,
                             "a second body shaking", ""});
        }
        first = end;
    }
    return holds;
}

}  // namespace framewise
