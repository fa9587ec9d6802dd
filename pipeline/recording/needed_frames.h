#pragma once

#include "extract/recording_pass.h"
#include "pipeline/spec/spec.h"

namespace framewise {

/// From the first window or mark to the last; empty if a read has no window. An actor is followed from where it was
/// marked, since it could be anywhere by the time that a window opens.
[[nodiscard]] std::optional<std::pair<int, int>> needed_frames(const Spec& spec, const PassRequest& request);

}  // namespace framewise
