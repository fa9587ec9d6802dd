#include "core/figure_kind.h"

#include <array>

namespace framewise {
namespace {

using enum FigureKind;
constexpr FigureFamily kPath = FigureFamily::Motion;
constexpr FigureFamily kSweep = FigureFamily::Sweep;
constexpr FigureFamily kMeter = FigureFamily::Meter;

constexpr auto kFigures = std::to_array<FigureInfo>({
    {Speed, "speed", "m/s", kPath, true, 3, "the steady level speed of {}"},
    {RisePerSecond, "risePerSecond", "m/s", kPath, true, 1, "the steady upward speed of {}"},
    {FallSpeed, "fallSpeed", "m/s", kPath, true, 10, "the steady downward speed of {}"},
    {SlopeSpeed, "slopeSpeed", "m/s", kPath, true, 4, "the steady speed of {} along the ground"},
    {Ground, "ground", "m", kPath, true, 3, "the level distance that {} covers"},
    {Rise, "rise", "m", kPath, true, 2, "the height that {} gains"},
    {Seconds, "seconds", "s", kPath, true, 0.8, "the duration of {}"},
    {Apex, "apex", "m", kPath, true, 1.2, "the greatest height of {}"},
    {AirSeconds, "airSeconds", "s", kPath, true, 0.8, "the time that {} spends off the ground"},
    {Gravity, "gravity", "m/s²", kPath, true, 20, "the acceleration of {} on the way up"},
    {FallGravity, "fallGravity", "m/s²", kPath, true, 20, "the acceleration of {} on the way down"},
    {SecondsToSpeed, "secondsToSpeed", "s", kPath, true, 0.2, "the time that {} takes to reach 90% of its speed"},
    {SecondsToStop, "secondsToStop", "s", kPath, true, 0.2, "the time that {} takes to slow to 10% of its speed"},
    {BurstSpeed, "burstSpeed", "m/s", kPath, true, 10, "the speed of {}"},
    {BurstSeconds, "burstSeconds", "s", kPath, true, 0.4, "the duration of {}"},
    {FootSpeed, "footSpeed", "m/s", kPath, false, 3, "the speed that the planted feet of {} suggest"},
    {EndFallSpeed, "endFallSpeed", "m/s", kPath, false, 20, "the downward speed at which {} ends"},
    {DrownSeconds, "drownSeconds", "s", kPath, false, 3, "the time it takes to drown"},
    {StepHeight, "stepHeight", "m", kSweep, true, 0.4, "the highest step that is walked up"},
    {SlopeLimit, "slopeLimit", "rad", kSweep, true, 0.8, "the steepest slope that is walked up"},
    {WadeDepth, "wadeDepth", "m", kSweep, true, 1.1, "the depth at which wading becomes swimming"},
    {OpeningHeight, "openingHeight", "m", kSweep, true, 3, "the least height at which the glider opens"},
    {CapsuleHeight, "capsuleHeight", "m", kSweep, false, 1.8, "the height of the body's capsule"},
    {CapsuleRadius, "capsuleRadius", "m", kSweep, false, 0.4, "the radius of the body's capsule"},
    {CoyoteSeconds, "coyoteSeconds", "s", kSweep, false, 0.1, "the time past a ledge in which {} still works"},
    {BufferSeconds, "bufferSeconds", "s", kSweep, false, 0.1,
     "the time before landing in which a press still gives {}"},
    {MeterMax, "meterMax", "stamina", kMeter, false, 100, "the stamina that a full meter holds"},
    {RefillPerSecond, "refillPerSecond", "stamina/s", kMeter, true, 20, "the rate of the refill"},
    {RefillDelay, "refillDelay", "s", kMeter, true, 1.5, "the wait before the refill"},
    {Cost, "cost", "stamina", kMeter, true, 10, "the cost of {}"},
    {CostPerSecond, "costPerSecond", "stamina/s", kMeter, true, 10, "the cost of {} a second"},
    {StrokeCost, "strokeCost", "stamina", kMeter, true, 4, "the cost of a stroke of {}"},
    {StrokeSeconds, "strokeSeconds", "s", kMeter, true, 1, "the time from one stroke of {} to the next"},
    {LeastStamina, "leastStamina", "stamina", kMeter, false, 5, "the stamina needed to start {}"},
    {Ticks, "ticks", "ticks", FigureFamily::Count, true, 0, ""},
});

constexpr bool follows_the_figure_enum() {
    for (size_t i = 0; i < kFigures.size(); ++i) {
        if (static_cast<size_t>(kFigures[i].kind) != i) return false;
    }
    return kFigures.back().kind == Ticks;
}
static_assert(follows_the_figure_enum());

}  // namespace

const FigureInfo& info(FigureKind kind) {
    return kFigures.at(static_cast<size_t>(kind));
}

const std::vector<std::string>& figure_names() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> list;
        for (const FigureInfo& figure : kFigures) {
            if (figure.kind != Ticks) list.emplace_back(figure.name);
        }
        return list;
    }();
    return names;
}

bool is_a_steady_rate(FigureKind kind) {
    return kind == Speed || kind == RisePerSecond || kind == FallSpeed || kind == SlopeSpeed;
}

}  // namespace framewise
