#include "locomotion/check/trials.h"

#include <algorithm>
#include <cmath>

#include "measure/path/meter_measures.h"
#include "measure/path/path_measures.h"

namespace framewise {
namespace {

using enum Field;

constexpr Vec3 kAhead{0, 0, -1};
/// Seconds given to an engine to reach a speed, or to come to rest on the floor.
constexpr double kSettle = 1;
constexpr double kSteady = 1.5;
constexpr double kShortestSteady = 0.2;
constexpr double kLongestTrial = 600;
constexpr double kLongestRun = 2000;  // Metres. Single-precision engines lose their footing on a wider floor.
/// What a trace of single-precision positions can resolve, as a share of the value.
constexpr double kFitResolution = 0.002;

BodyPath path_of(const Trace& trace, double step) {
    BodyPath path;
    for (const Vec3& position : trace.position) path.push_back({static_cast<double>(path.size() + 1) * step, position});
    return path;
}

std::vector<Sample> meter_of(const Trace& trace, double step, double from, double to) {
    std::vector<Sample> meter;
    for (size_t i = 0; i < trace.stamina.size(); ++i) {
        const double seconds = static_cast<double>(i + 1) * step;
        if (seconds >= from && seconds <= to) meter.push_back({seconds, trace.stamina[i]});
    }
    return meter;
}

/// By positions; or by the states, where a dash is no faster than the run that follows it.
std::optional<Burst> dash_of(const Trace& trace, double step, double from) {
    const BodyPath path = part_of(path_of(trace, step), from, kLongestTrial);
    if (const std::optional<Burst> burst = opening_burst(path)) return burst;
    const std::optional<double> speed = steady_speed(path);
    if (!speed || trace.state.empty()) return std::nullopt;
    return Burst{*speed, static_cast<double>(std::ranges::count(trace.state, MoveState::Dash)) * step};
}

template <typename Result>
std::optional<double> part(const std::optional<Result>& result, double Result::* member) {
    return result ? std::optional(*result.*member) : std::nullopt;
}

class Planner {
public:
    Planner(std::string body, const FieldValues& expected, double step)
        : body_(std::move(body)), expected_(expected), step_(step) {}

    [[nodiscard]] PlannedTrial gait(const std::string& name, Field field, bool walk) const {
        PlannedTrial plan = on_floor(name, kSettle + kSteady, expected(field));
        plan.trial.inputs = {{0, {.move = kAhead, .walk = walk}}};
        plan.gauges = {speed_gauge(field, kSettle, kSettle + kSteady)};
        return plan;
    }

    [[nodiscard]] PlannedTrial dash() const {
        const double seconds = kSettle + 2 * expected(DashSeconds) + kSteady;
        PlannedTrial plan = on_floor("dash", seconds, std::max(expected(DashSpeed), expected(RunSpeed)));
        const int press = steps(kSettle);
        plan.trial.inputs = {
            {0, {.move = kAhead}}, {press, {.move = kAhead, .sprint = true}}, {press + 1, {.move = kAhead}}};
        const auto burst = [step = step_, press](const Trace& trace) { return dash_of(trace, step, press * step); };
        plan.gauges = {{DashSpeed, fit_resolution(DashSpeed),
                        [=](const Trace& trace) { return part(burst(trace), &Burst::speed); }},
                       {DashSeconds, step_, [=](const Trace& trace) { return part(burst(trace), &Burst::seconds); }}};
        require(plan, expected(DashSeconds) >= 2 * step_, "the dash is shorter than two steps");
        require_stamina_to_dash(plan);
        return plan;
    }

    [[nodiscard]] PlannedTrial sprint() const {
        // Ends well before the stamina does, which leaves room for an engine that spends it too fast.
        const double lasts =
            0.8 * (expected(StaminaMax) - expected(DashStamina)) / std::max(expected(SprintStaminaPerSecond), 1e-9);
        const double sprinting = std::clamp(lasts, 0.0, kSettle + kSteady);
        const double end = kSettle + expected(DashSeconds) + sprinting;
        const double from = end - sprinting / 2;
        PlannedTrial plan = on_floor("sprint", end, std::max(expected(DashSpeed), expected(SprintSpeed)));
        plan.trial.inputs = {{0, {.move = kAhead}}, {steps(kSettle), {.move = kAhead, .sprint = true}}};
        plan.gauges = {
            speed_gauge(SprintSpeed, from, end),
            {SprintStaminaPerSecond, fit_resolution(SprintStaminaPerSecond),
             [=, step = step_](const Trace& trace) { return steady_drain(meter_of(trace, step, from, end)); }}};
        require(plan, sprinting / 2 >= kShortestSteady, "the stamina does not last for a steady sprint");
        return plan;
    }

    [[nodiscard]] PlannedTrial jump() const {
        const double flight = 2 * std::sqrt(2 * expected(JumpHeight) / expected(Gravity));
        PlannedTrial plan = on_floor("jump", 2 * kSettle + 2 * flight, 0);
        const int press = steps(kSettle);
        plan.trial.inputs = {{press, {.jump = true}}};
        plan.gauges = {{JumpHeight, fit_resolution(JumpHeight), [step = step_, press](const Trace& trace) {
                            return jump_height(part_of(path_of(trace, step), press * step, kLongestTrial));
                        }}};
        require(plan, flight >= 6 * step_, "the jump is over within six steps");
        return plan;
    }

    [[nodiscard]] PlannedTrial fall() const {
        constexpr double kFallSeconds = 0.8;  // Short of any terminal speed.
        PlannedTrial plan = on_floor("fall", kFallSeconds + kSettle, 0);
        plan.trial.start.y = expected(Gravity) * kFallSeconds * kFallSeconds / 2;
        plan.gauges = {{Gravity, fit_resolution(Gravity),
                        [step = step_](const Trace& trace) { return fall_gravity(path_of(trace, step)); }}};
        return plan;
    }

    /// One dash from a full meter, then rest.
    [[nodiscard]] PlannedTrial refill() const {
        const double refilling = expected(DashStamina) / expected(StaminaRefillPerSecond);
        const double seconds = kSettle + 2 * (expected(DashSeconds) + expected(StaminaRefillDelaySeconds) + refilling);
        PlannedTrial plan = on_floor("refill", seconds, expected(DashSpeed) * expected(DashSeconds) / seconds);
        const int press = steps(kSettle);
        plan.trial.inputs = {{press, {.move = kAhead, .sprint = true}}, {press + 1, {}}};
        const auto meter = [step = step_](const Trace& trace) { return meter_of(trace, step, 0, kLongestTrial); };
        const auto kept = [](const Trace& trace, double value) {
            return trace.stamina.empty() ? std::nullopt : std::optional(value);
        };
        plan.gauges = {
            {StaminaMax, 0,
             [=](const Trace& trace) { return kept(trace, trace.stamina.empty() ? 0 : trace.stamina.front()); }},
            {DashStamina, 0, [=](const Trace& trace) { return kept(trace, one_off_cost(meter(trace))); }},
            {StaminaRefillPerSecond, fit_resolution(StaminaRefillPerSecond),
             [=](const Trace& trace) { return part(refill_after_cost(meter(trace)), &Refill::per_second); }},
            {StaminaRefillDelaySeconds, step_,
             [=](const Trace& trace) { return part(refill_after_cost(meter(trace)), &Refill::delay); }}};
        require(plan, refilling >= 4 * step_, "a dash's cost is refilled within four steps");
        require_stamina_to_dash(plan);
        return plan;
    }

private:
    [[nodiscard]] double expected(Field field) const { return expected_.at(field); }
    [[nodiscard]] double fit_resolution(Field field) const { return kFitResolution * expected(field); }
    [[nodiscard]] int steps(double seconds) const { return static_cast<int>(std::lround(seconds / step_)); }

    static void require(PlannedTrial& plan, bool holds, const std::string& obstacle) {
        if (!holds && plan.obstacle.empty()) plan.obstacle = obstacle;
    }

    void require_stamina_to_dash(PlannedTrial& plan) const {
        require(plan, expected(DashStamina) <= expected(StaminaMax), "a dash costs more stamina than the meter holds");
    }

    [[nodiscard]] PlannedTrial on_floor(const std::string& name, double seconds, double speed) const {
        PlannedTrial plan{{body_ + "/" + name, body_}, {}};
        require(plan, seconds <= kLongestTrial && seconds * speed <= kLongestRun,
                "the trial would run past 600 s or 2 km");
        if (!plan.obstacle.empty()) return plan;
        const double width = std::max(400.0, 2.5 * seconds * speed);
        plan.trial.steps = steps(seconds);
        plan.trial.boxes = {{{0, -0.5, 0}, {width, 1, width}}};
        return plan;
    }

    [[nodiscard]] Gauge speed_gauge(Field field, double from, double to) const {
        return {field, fit_resolution(field), [=, step = step_](const Trace& trace) {
                    return steady_speed(part_of(path_of(trace, step), from, to));
                }};
    }

    std::string body_;
    const FieldValues& expected_;
    double step_;
};

}  // namespace

std::vector<PlannedTrial> plan_trials(const std::string& body, const FieldValues& expected, double step_seconds) {
    const Planner planner(body, expected, step_seconds);
    return {planner.gait("walk", WalkSpeed, true),
            planner.gait("run", RunSpeed, false),
            planner.dash(),
            planner.sprint(),
            planner.jump(),
            planner.fall(),
            planner.refill()};
}

}  // namespace framewise
