// A clip's ends always give a number. These say when that number is not the body's speed or rise.
#pragma once

#include <string>

#include "measure/clip/root_motion.h"

namespace framewise {

/// Empty where there is no doubt.
[[nodiscard]] std::string level_doubt(const RootTrack& track, const RootMotion& motion);
/// The same for the height at the clip's end, or with `at_apex` for its greatest.
[[nodiscard]] std::string rise_doubt(const RootTrack& track, const RootMotion& motion, bool at_apex);

}  // namespace framewise
