// Stillness alone is not hitlag: idling, a charge and a sprite's held frames are still too. So every candidate starts
// from a sign of contact, and only then asks whether the pose stopped there and when it moved again.
#pragma once

#include <string_view>
#include <vector>

#include "measure/hitlag/pose_signal.h"

namespace framewise {

struct Hold {
    size_t start = 0;  ///< Positions in the signal. The start is at least 1.
    size_t end = 0;
    double strength = 0;    ///< The weakest part of the evidence, over what a sure event needs.
    double precedence = 0;  ///< Settles which of two holds that overlap is the event.
    std::string_view contact;
    std::string_view weakest;
};

/// Holds that begin at a spark or a flash.
[[nodiscard]] std::vector<Hold> holds_after_impacts(const PoseSignal& signal);

/// Stretches through which another body shakes in place while the subject is still. The shake gives both ends, so it
/// finds the hitlag inside a longer hold, such as a projectile's thrower's.
[[nodiscard]] std::vector<Hold> holds_beside_a_shake(const PoseSignal& signal);

}  // namespace framewise
