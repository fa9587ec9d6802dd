// Turns a recording's frames into the game's own pictures and ticks. A recorder repeats frames and drops them, and a
// game may draw less often than it ticks; none of that is hitlag.
#pragma once

#include <vector>

#include "core/signals/motion_series.h"

namespace framewise {

/// One of the game's pictures.
struct Moment {
    int frame = 0;    ///< The first frame that shows it.
    double tick = 0;  ///< Game time since the first frame, with stalls left out.
    /// The recorder or the game lost its step just before this picture.
    bool after_fault = false;
    double unsure_ticks = 0;  ///< Repeats just before it that could as well be stalls as missed ticks.
};

struct CaptureHealth {
    double capture_fps = 0;       ///< By the usual step between timestamps.
    double picture_fps = 0;       ///< How often the game shows a new picture, as far as the capture can tell.
    std::vector<int> duplicates;  ///< Frames that repeat the one before while the world should have moved.
    std::vector<int> stalls;      ///< Those of them during which the game stood still too, and which are no ticks.
    std::vector<int> drops;       ///< Frames whose timestamp shows that some were lost before them.
};

struct Timeline {
    double game_fps = 60;
    std::vector<Moment> moments;
    CaptureHealth health;
};

[[nodiscard]] Timeline build_timeline(const std::vector<WorldChange>& world, double game_fps);
/// The same where only a stretch of the frames was decoded.
[[nodiscard]] Timeline build_timeline(const std::vector<WorldChange>& world, Stretch decoded, double game_fps);

/// A duration in game ticks, and the range that the capture leaves open.
struct TickCount {
    int ticks = 0;
    int low = 0;
    int high = 0;
    bool touches_fault = false;
};

/// The length of a hold whose first held moment is `start` and whose first moving one is `end`.
[[nodiscard]] TickCount count_held_ticks(const Timeline& timeline, size_t start, size_t end);

}  // namespace framewise
