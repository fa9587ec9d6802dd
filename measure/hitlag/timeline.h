// Turns a recording's frames into the game's own pictures and ticks. A recorder repeats frames and drops them, and a
// game may draw less often than it ticks; none of that is hitlag.
#pragma once

#include <vector>

#include "core/signals/motion_series.h"

namespace framewise {

/// Ticks by which a time may be off because a container rounds timestamps to milliseconds. It widens no range.
constexpr double kTimestampNoise = 0.15;

/// One of the game's pictures.
struct Moment {
    int frame = 0;    ///< The first frame that shows it.
    double tick = 0;  ///< Game time since the first frame, with stalls left out.
    /// A frame was repeated or dropped just before this picture.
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

/// A spot is one of the 256 x 144 pixels that a picture is shrunk to.
struct TimelineOptions {
    /// A repeated frame is encoded again, so it may change up to this share of the spots that its neighbours change.
    double repeat_share = 0.04;
    /// Frames either way in which such a neighbour is looked for, past other repeats.
    size_t longest_look = 8;
    /// With fewer changed spots than this in the backdrop, a still picture is simply a still scene.
    int live_backdrop = 3;
    /// Frames each side of a repeat, within which two must show the backdrop moving.
    size_t live_look = 4;
    /// Timestamp steps within this share of the median are averaged. The rest are faults.
    double step_tolerance_share = 0.25;
    /// A timestamp step of this many times the usual one means that frames were dropped.
    double drop_step = 1.5;
    /// Intervals needed to believe in a regular pattern of pictures or repeats.
    size_t least_cadence = 12;
    /// The quantile of the gaps between pictures that is taken as the shortest, leaving out stray ones.
    double cadence_quantile = 0.05;
    /// Repeats are regular if this quantile of their spacings,
    double regular_high_quantile = 0.8;
    /// and this one, are within a frame of each other.
    double regular_low_quantile = 0.1;
    /// A capture with this many frames for each of the game's pictures is faster than the game.
    double oversampled_ratio = 1.1;
    /// It then counts a picture as due this share of a frame early, for rounded timestamps.
    double early_step_share = 0.25;
    /// The world's change after a repeat, over its usual change: 1 after a stall, and more after a missed tick. Under
    /// this it surely stalled.
    double surely_stalled = 1.1;
    /// The line between the two. It is under 1.5, since brightness differences grow more slowly than distances.
    double missed_tick_ratio = 1.3;
    /// Over this a tick was surely missed.
    double surely_missed = 1.55;
    /// Sixteenths of a level. A cell that usually changes less gives a ratio of noise.
    double quiet_cell = 12;
    /// Likewise. One that changes more cannot show a doubling.
    double saturated_cell = 200;
    /// The logarithm of the change before over that after, under which the world moves evenly enough to believe one
    /// ratio.
    double most_trend = 0.3;
    /// Nor is it believed if over one cell in this many is saturated, as in a camera shake.
    size_t cells_per_saturated = 20;
    /// With this many repeats, an unclear one is taken to be like the rest.
    size_t least_repeats_to_vote = 3;
};

/// A game may stop its whole picture on a hit. Those frames look like a stall, but are ticks.
struct KnownHitlag {
    Stretch frames;
    bool may_freeze_all = false;  ///< Its repeats are the game's own, however few they are.
};

[[nodiscard]] Timeline build_timeline(const std::vector<WorldChange>& world, double game_fps,
                                      const std::vector<KnownHitlag>& hitlag = {}, const TimelineOptions& options = {});
/// The same where only a stretch of the frames was decoded.
[[nodiscard]] Timeline build_timeline(const std::vector<WorldChange>& world, Stretch decoded, double game_fps,
                                      std::vector<KnownHitlag> hitlag, const TimelineOptions& options = {});

/// A duration in game ticks, and the range that the capture leaves open.
struct TickCount {
    int ticks = 0;
    int low = 0;
    int high = 0;
    bool touches_fault = false;
};

/// The length of a hold whose first held moment is `start` and whose first moving one is `end`.
[[nodiscard]] TickCount count_held_ticks(const Timeline& timeline, size_t start, size_t end,
                                         const TimelineOptions& options = {});

}  // namespace framewise
