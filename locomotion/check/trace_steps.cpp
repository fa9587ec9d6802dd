#include "locomotion/check/trace_steps.h"

#include <algorithm>

namespace framewise {
namespace {

/// Metres between the feet and the ground that still count as standing: a skin width, or a floating capsule's bob.
constexpr double kStandingGap = 0.15;
/// Metres beyond the capsule at which an obstacle may act on it. The engine's capsule may be wider than the table's.
constexpr double kObstacleReach = 0.6;
/// In capsule heights. The engine's capsule may be this much taller than the table's.
constexpr double kTallest = 3;
/// Seconds after which a body that starts on the ground has been pushed out of it, or has dropped onto it.
constexpr double kSettleSeconds = 0.25;
/// A meter that holds less than this is empty.
constexpr double kEmptyMeter = 1e-3;

/// How far outside the box the point is, along each of the box's axes.
Vec3 gap_to(const WorldBox& box, Vec3 point) {
    const Vec3 own = in_box_axes(box, point);
    return {std::max(std::abs(own.x) - box.size.x / 2, 0.0), std::max(std::abs(own.y) - box.size.y / 2, 0.0),
            std::max(std::abs(own.z) - box.size.z / 2, 0.0)};
}

double clearance_of(const Trial& trial, Vec3 point) {
    double least = INFINITY;
    for (const WorldBox& box : trial.boxes) least = std::min(least, length(gap_to(box, point)));
    return least;
}

bool is_an_obstacle(const WorldBox& box, Vec3 feet, CapsuleSize capsule) {
    const double reach = capsule.radius + kObstacleReach;
    if (box.pitch != 0) return length(gap_to(box, feet)) < reach;
    const double top = box.center.y + box.size.y / 2;
    const double aside = length(level(gap_to(box, feet)));
    // Feet that are just under a box's top, and not beside it, stand on it.
    return aside < reach && feet.y < top - (aside > 0 ? 0 : kStandingGap) &&
           top - box.size.y < feet.y + kTallest * capsule.height;
}

bool is_at_the_top(const WorldBox& ramp, Vec3 feet) {
    constexpr double kLastStretch = 3;  // Metres: more than a stride.
    const Vec3 own = in_box_axes(ramp, feet);
    return ramp.pitch > 0 && own.y > 0 && length(gap_to(ramp, feet)) < kLastStretch &&
           own.z < std::min(kLastStretch - ramp.size.z / 2, 0.0);
}

/// How far above its feet the point that an engine reports is, as where it gives its capsule's centre. Only a body that
/// starts on the ground shows that; for any other it is the most that it could be.
double lift_of(const Trial& trial, const Trace& trace, CapsuleSize capsule, double step_seconds) {
    if (!starts_on_ground(trial) || trace.position.empty()) return capsule.height;
    const size_t settled = std::min(static_cast<size_t>(kSettleSeconds / step_seconds), trace.position.size() - 1);
    return std::clamp(trace.position[settled].y - trial.start.y, 0.0, capsule.height);
}

}  // namespace

Vec3 in_box_axes(const WorldBox& box, Vec3 point) {
    const Vec3 off = point - box.center;
    const double cos = std::cos(box.pitch);
    const double sin = std::sin(box.pitch);
    return {off.x, cos * off.y + sin * off.z, cos * off.z - sin * off.y};
}

bool starts_on_ground(const Trial& trial) {
    constexpr double kTouching = 1e-3;  // Metres.
    return clearance_of(trial, trial.start) < kTouching;
}

std::vector<TraceStep> steps_of(const Trial& trial, const Trace& trace, CapsuleSize capsule, double step_seconds) {
    const double lift = lift_of(trial, trace, capsule, step_seconds);
    const bool is_lift_known = starts_on_ground(trial);
    std::vector<TraceStep> steps;
    ControllerInput input;
    auto next = trial.inputs.begin();
    for (size_t i = 0; i < trace.position.size(); ++i) {
        input.jump = input.plunge = input.drop = false;
        for (; next != trial.inputs.end() && next->step <= static_cast<int>(i); ++next) input = next->input;
        TraceStep step{static_cast<double>(i + 1) * step_seconds, trace.position[i], input};
        step.is_on_ground = clearance_of(trial, step.position) < lift + kStandingGap;
        // A step may stop the feet of a body whose reported centre is above it.
        Vec3 feet = step.position;
        if (is_lift_known) feet.y = std::max(feet.y - lift, std::min(feet.y, trial.start.y));
        for (const WorldBox& box : trial.boxes) {
            if (!is_an_obstacle(box, feet, capsule)) continue;
            step.is_at_obstacle = true;
            step.is_at_climbable = step.is_at_climbable || box.climbable;
        }
        step.is_in_water = trial.water_level && step.position.y < *trial.water_level + capsule.height / 2;
        step.is_out_of_stamina = i < trace.stamina.size() && trace.stamina[i] < kEmptyMeter;
        if (step.is_in_water &&
            (step.is_out_of_stamina || (i < trace.state.size() && trace.state[i] == MoveState::Drown)))
            break;
        if (std::ranges::any_of(trial.boxes, [&](const WorldBox& box) { return is_at_the_top(box, feet); })) break;
        steps.push_back(step);
    }
    return steps;
}

}  // namespace framewise
