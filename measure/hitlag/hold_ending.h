// Finds where a hold ends. A hold is a run of pictures in which the pose stands still, and may be a hitlag.
#pragma once

#include <optional>

#include "measure/hitlag/pose_signal.h"

namespace framewise {

struct Ending {
    size_t at = 0;
    double step = 0;  ///< The rise in motion there.
    double lead = 0;  ///< Of its score over the next best's.
};

/// The picture on which a pose that is held from `start` moves again. `under_effect` allows for rises in motion that
/// are only a spark passing over the body.
[[nodiscard]] std::optional<Ending> find_ending(const PoseSignal& signal, size_t start, bool under_effect);

/// The patch that froze just before `start` and moved again on `end`, in areas of about a torso.
[[nodiscard]] double thaw_between(const PoseSignal& signal, size_t start, size_t end);

}  // namespace framewise
