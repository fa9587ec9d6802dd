// A figure is a kind of number that framewise knows how to measure, such as a steady speed or a jump's apex. It means
// the same on a clip's root, a recording's path and an engine's trace. A profile's field is one figure of one action.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace framewise {

enum class FigureKind {
    Speed,
    RisePerSecond,
    FallSpeed,
    SlopeSpeed,
    Ground,
    Rise,
    Seconds,
    Apex,
    AirSeconds,
    Gravity,
    FallGravity,
    SecondsToSpeed,
    SecondsToStop,
    BurstSpeed,
    BurstSeconds,
    FootSpeed,
    EndFallSpeed,
    DrownSeconds,
    StepHeight,
    SlopeLimit,
    WadeDepth,
    OpeningHeight,
    CapsuleHeight,
    CapsuleRadius,
    CoyoteSeconds,
    BufferSeconds,
    MeterMax,
    RefillPerSecond,
    RefillDelay,
    Cost,
    CostPerSecond,
    StrokeCost,
    StrokeSeconds,
    LeastStamina,
    Ticks,  ///< Of hitlag and frame counts, which no profile declares.
};

/// What a figure is read from: one path, many trials with obstacles of different sizes, or the stamina meter.
enum class FigureFamily { Motion, Sweep, Meter, Count };

struct FigureInfo {
    FigureKind kind;
    std::string_view name;
    std::string_view unit;
    FigureFamily family;
    bool shows_on_film;
    double typical;            ///< Sizes a trial where nothing is yet known of the game. It is never a result.
    std::string_view meaning;  ///< "{}" stands for the action.
};

[[nodiscard]] const FigureInfo& info(FigureKind kind);
/// Those that a profile may use, in the order of the enum.
[[nodiscard]] const std::vector<std::string>& figure_names();

/// Whether it is a speed that the body keeps up, and so can be timed over a course.
[[nodiscard]] bool is_a_steady_rate(FigureKind kind);

}  // namespace framewise
