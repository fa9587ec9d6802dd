#pragma once

#include <string>
#include <vector>

#include "measure/clip/root_motion.h"

namespace framewise {

/// What a person should know before they trust a clip's figures, a sentence each.
[[nodiscard]] std::vector<std::string> clip_notes(const RootTrack& track, const RootMotion& motion);

}  // namespace framewise
