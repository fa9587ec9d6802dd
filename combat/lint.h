// Checks a frame sheet against itself: figures that its own convention does not give, and the usual pitfalls.
#pragma once

#include "combat/frame_data.h"
#include "combat/move_clips.h"

namespace framewise {

/// A published figure that the sheet's own convention does not give.
struct Disagreement {
    size_t move = 0;
    Column column{};
    int published = 0;
    int worked = 0;
};

struct Pitfall {
    size_t move = 0;
    std::string kind;  ///< "cancel", "hitstop", "clock", "sign", "clip" or "event".
    std::string text;
};

[[nodiscard]] std::vector<Disagreement> disagreements_in(const FrameData& data);

[[nodiscard]] std::vector<Pitfall> pitfalls_in(const FrameData& data, const MoveClips& clips);

}  // namespace framewise
