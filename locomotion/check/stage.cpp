#include "locomotion/check/stage.h"

#include <algorithm>
#include <numbers>

namespace framewise {
namespace {

/// Seconds given to an engine to reach a speed.
constexpr double kSettle = 2;
constexpr double kLongestTrial = 600;
constexpr double kLongestRun = 2000;  // Metres. Single-precision engines lose their footing on a wider floor.
constexpr double kObstacleWidth = 20;

/// Seconds for which a full meter pays for an action, less a fifth for an engine that spends it too fast.
double stamina_lasts(const Stage& stage, Field speed) {
    using enum Field;
    const auto lasts = [&](double at_once, double per_second) {
        return 0.8 * (stage[StaminaMax] - at_once) / std::max(per_second, 1e-9);
    };
    switch (speed) {
        case SprintSpeed:
            return lasts(stage[DashStamina], stage[SprintStaminaPerSecond]);
        case ClimbSpeed:
            return lasts(0, stage[ClimbStaminaPerSecond]);
        case SwimSpeed:
            return lasts(stage[SwimStrokeStamina],
                         stage[SwimStrokeStamina] / std::max(stage[SwimStrokeSeconds], stage.step));
        case SwimDashSpeed:
            return lasts(stage[SwimDashStamina], stage[SwimDashStaminaPerSecond]);
        case GlideForwardSpeed:
        case GlideSinkSpeed:
            return lasts(0, stage[GlideStaminaPerSecond]);
        default:
            return INFINITY;
    }
}

/// Far enough above the floor to go on at that rate of descent, with a third to spare.
Trial from_the_air(const Stage& stage, Trial trial, double seconds, double sink, ControllerInput press) {
    constexpr double kFallFirst = 0.3;  // Past any grace in which a jump would still leave the ground.
    trial.start.y = std::ceil(stage[Field::GlideMinHeight] + stage[Field::Gravity] + 1.5 * sink * seconds);
    require_room(trial.start.y <= kLongestRun, "the trial would start over 2 km up");
    trial.inputs = {{stage.steps(kFallFirst), press}};
    return trial;
}

Trial on_a_steep_face(const Stage& stage, double seconds) {
    constexpr double kSheer = std::numbers::pi / 2;
    const double limit = stage[Field::MaxWalkableSlope];
    require_room(limit < kSheer - 0.1, "no slope is too steep to stand on");
    const double angle = std::min(limit + 0.25, (limit + kSheer) / 2);
    const double along = 10 + 2 * stage[Field::SlideSpeed] * seconds;
    Trial trial = stage.on_floor("slide", {"slide"}, seconds, 2 * stage[Field::SlideSpeed]);
    trial.boxes.push_back(stage.ramp(angle, along + 10));
    const double clearance = stage[Field::CapsuleRadius] * (1 / std::cos(angle) - 1) + 0.05;
    trial.start = {0, along * std::sin(angle) + clearance, -stage.run_up() - along * std::cos(angle)};
    return trial;
}

}  // namespace

void require_room(bool holds, const char* obstacle) {
    if (!holds) throw NoRoom(obstacle);
}

int Stage::steps(double seconds) const {
    require_room(seconds <= kLongestTrial, "the trial would run past 600 s");
    return static_cast<int>(std::lround(seconds / step));
}

Trial Stage::on_floor(const std::string& name, std::vector<std::string> needs, double seconds, double speed) const {
    Trial trial{body + "/" + name, body, std::move(needs), steps(seconds)};
    require_room(seconds * speed <= kLongestRun, "the trial would run past 2 km");
    // No wider than an engine twice as fast needs: single-precision contacts get rougher with size.
    const double width = std::clamp(std::ceil(4.2 * seconds * speed), 100.0, 2.5 * kLongestRun);
    trial.boxes = {{{0, -0.5, 0}, {width, 1, width}, 0, true}};
    return trial;
}

Trial Stage::afloat(const std::string& name, std::vector<std::string> needs, double seconds) const {
    Trial trial =
        on_floor(name, std::move(needs), seconds, std::max((*this)[Field::SwimSpeed], (*this)[Field::SwimDashSpeed]));
    const double depth = (*this)[Field::SwimDepth];
    trial.water_level = std::ceil(3 * depth + (*this)[Field::CapsuleHeight]);
    trial.start.y = *trial.water_level - 1.2 * depth - 0.1;
    return trial;
}

Trial Stage::running(const std::string& name, std::vector<std::string> needs, double metres) const {
    const double speed = (*this)[Field::RunSpeed];
    require_room(speed > 0, "the body cannot run up to it");
    needs.insert(needs.begin(), "run");
    Trial trial = on_floor(name, std::move(needs), 1 + 2 * (run_up() + metres) / speed, speed);
    trial.inputs = {{0, {.move = kAhead}}};
    return trial;
}

Trial Stage::at_wall(const std::string& name, std::vector<std::string> needs, double seconds) const {
    require_room((*this)[Field::ClimbStartStamina] <= (*this)[Field::StaminaMax],
                 "the meter never holds enough to start a climb");
    Trial trial = running(name, std::move(needs), 0);
    trial.steps += steps(seconds);
    const double height = 20 + 2 * ((*this)[Field::ClimbSpeed] * trial.steps * step + (*this)[Field::ClimbJumpHeight]);
    trial.boxes.push_back(block(0, std::ceil(height), 4));
    trial.boxes.back().climbable = true;
    return trial;
}

Trial Stage::climb_jump() const {
    const double seconds = (*this)[Field::ClimbJumpSeconds];
    Trial trial = at_wall("climbJump", {"climb", "climbJump"}, 0.5);
    require_room((*this)[Field::ClimbJumpStamina] + (*this)[Field::ClimbStaminaPerSecond] * trial.steps * step <
                     (*this)[Field::StaminaMax],
                 "a climb jump costs more stamina than the meter holds");
    trial.inputs.push_back({trial.steps, {}});
    trial.inputs.push_back({trial.steps + steps(kHangSeconds), {.jump = true}});
    trial.steps += steps(2 * seconds + 2 * kHangSeconds);
    return trial;
}

SteadyTrial Stage::steady(Field speed, double seconds) const {
    using enum Field;
    const std::string action(info(speed).action);
    const double lasts = stamina_lasts(*this, speed);
    const double settle = std::min(kSettle, 0.55 * lasts);
    const double from = settle + (speed == SprintSpeed ? (*this)[DashSeconds] : 0);
    const double to = from + std::min(seconds, lasts - settle);
    require_room(to - from >= std::min(seconds, 0.25), "the stamina does not last until the speed is steady");
    SteadyTrial plan{{}, Direction::Level, from, to};
    if (speed == ClimbSpeed) {
        plan.trial = at_wall(action, {action}, to - 1);
        const double run_seconds = plan.trial.steps * step - to;
        plan = {plan.trial, Direction::Up, from + run_seconds, to + run_seconds};
    } else if (speed == SlideSpeed) {
        plan = {on_a_steep_face(*this, to), Direction::Along, from, to};
    } else if (speed == PlungeSpeed) {
        plan.trial = from_the_air(*this, on_floor(action, {"fall", action}, to), to, (*this)[speed], {.plunge = true});
        plan.direction = Direction::Down;
    } else if (action == "glide") {
        plan.trial = from_the_air(*this, on_floor(action, {"fall", action}, to, (*this)[GlideForwardSpeed]), to,
                                  2 * (*this)[GlideSinkSpeed], {.move = kAhead, .jump = true});
        if (speed == GlideSinkSpeed) plan.direction = Direction::Down;
    } else if (speed == SwimSpeed || speed == SwimDashSpeed) {
        plan.trial =
            afloat(action, speed == SwimSpeed ? std::vector{action} : std::vector<std::string>{"swim", action}, to);
        plan.trial.inputs = {{0, {.move = kAhead, .sprint = speed == SwimDashSpeed}}};
    } else {
        plan.trial = on_floor(action, {action}, to, std::max((*this)[speed], (*this)[DashSpeed]));
        plan.trial.inputs = {{0, {.move = kAhead, .walk = speed == WalkSpeed, .sprint = speed == SprintSpeed}}};
    }
    return plan;
}

WorldBox Stage::block(double bottom, double top, double depth) const {
    return {{0, (bottom + top) / 2, -run_up() - depth / 2}, {kObstacleWidth, top - bottom, depth}};
}

WorldBox Stage::ramp(double angle, double length) const {
    constexpr double kThickness = 4;
    constexpr double kBuried = 1;  // Metres of it run on under the floor, so that its foot has no edge.
    const Vec3 uphill{0, std::sin(angle), -std::cos(angle)};
    const Vec3 normal{0, std::cos(angle), std::sin(angle)};
    return {kAhead * run_up() + uphill * ((length - kBuried) / 2) - normal * (kThickness / 2),
            {kObstacleWidth, kThickness, length + kBuried},
            angle};
}

BodyLimits Stage::limits() const {
    using enum Field;
    constexpr double kNoSpeed = 0.05;  // m/s.
    const auto has_a_zero = [&](std::initializer_list<Field> speeds) {
        return std::ranges::any_of(speeds, [&](Field speed) { return (*this)[speed] < kNoSpeed; });
    };
    return {
        .capsule = {(*this)[CapsuleHeight], (*this)[CapsuleRadius]},
        .step_height = (*this)[StepHeight],
        .top_speed = std::max({(*this)[RunSpeed], (*this)[SprintSpeed], (*this)[DashSpeed], (*this)[SwimDashSpeed]}),
        .gravity = (*this)[Gravity],
        .dash_seconds = (*this)[DashSeconds],
        .may_stand_still = has_a_zero(
            {WalkSpeed, RunSpeed, SprintSpeed, DashSpeed, ClimbSpeed, SwimSpeed, SwimDashSpeed, GlideForwardSpeed}),
        .may_hover = has_a_zero({GlideSinkSpeed, PlungeSpeed})};
}

BodyPath Stage::path_of(const Trial& trial, const Trace& trace) const {
    BodyPath path{{0, trial.start}};
    for (const Vec3& position : trace.position) path.push_back({static_cast<double>(path.size()) * step, position});
    return path;
}

}  // namespace framewise
