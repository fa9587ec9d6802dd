// Costs and the refill, read off a trace's stamina by the functions that take a recorded meter apart.
#include <algorithm>

#include <fmt/core.h>

#include "core/statistics.h"
#include "locomotion/check/gauge.h"
#include "measure/motion/meter_trend.h"

namespace framewise {
namespace {

using Meter = std::vector<Sample>;

/// Less stamina than this is rounding.
constexpr double kTrifle = 1e-3;
/// Seconds of doing nothing before a one-off cost, which show the level that it is taken from.
constexpr double kBefore = 0.5;

Trial with_stamina(Trial trial) {
    trial.id += "/stamina";
    trial.needs.emplace_back("stamina");
    return trial;
}

Measurement no_stamina() {
    return {.why = "the trace has no \"stamina\"", .is_beyond_the_trace = true};
}

Gauge meter_gauge(const Stage& stage, const Trial& trial, double resolution,
                  const std::function<Measurement(const Meter&)>& read) {
    return {resolution, {{with_stamina(trial)}}, [=, step = stage.step](const Probes& probes) {
                Meter meter;
                for (const double level : probes[0].trace.stamina)
                    meter.push_back({static_cast<double>(meter.size() + 1) * step, level});
                return meter.empty() ? no_stamina() : read(meter);
            }};
}

Meter until_empty(Meter meter) {
    meter.erase(std::ranges::find_if(meter, [](const Sample& sample) { return sample.value < kTrifle; }), meter.end());
    return meter;
}

/// The sudden drop within three steps of that time.
double lump_at(const Meter& meter, double seconds, double step) {
    double size = 0;
    for (const Lump& lump : find_lumps(meter, kTrifle, step)) {
        if (std::abs(lump.seconds - seconds) < 3 * step) size = std::max(size, lump.size);
    }
    return size;
}

Measurement drain_of(const Meter& whole, double step) {
    const Meter meter = until_empty(whole);
    const std::vector<Lump> lumps = find_lumps(meter, 100 * kTrifle, step);
    if (lumps.size() > 1) {
        const Meter strokes = between(meter, lumps.front().seconds, lumps.back().seconds + step);
        return {(strokes.front().value - strokes.back().value) / (lumps.back().seconds - lumps.front().seconds)};
    }
    const std::optional<Ramp> ramp = find_ramp(meter, lumps);
    return ramp ? Measurement{0 - ramp->line.slope}
                : Measurement::none("the meter is empty before the action is steady");
}

Gauge drain_gauge(const Stage& stage, Field field, const SteadyTrial& plan) {
    return meter_gauge(stage, plan.trial, kFitResolution * stage[field], [=, step = stage.step](const Meter& meter) {
        return drain_of(between(meter, plan.from, plan.to), step);
    });
}

/// The drop at the step of a press. `ongoing` is the cost a second that may be paid in the same step.
Gauge lump_gauge(const Stage& stage, Field field, const Trial& trial, int press, double ongoing) {
    require_room(stage[field] < 0.9 * stage[Field::StaminaMax], "it costs nearly all that the meter holds");
    return meter_gauge(stage, trial, kFitResolution * stage[field], [=](const Meter& meter) {
        const double whole = lump_at(meter, (press + 0.5) * stage.step, stage.step);
        const double own = whole - ongoing * stage.step;
        // A trace cannot show whether that step paid both, so either passes. A swim dash drains from its first step,
        // and the others take the place of what drains.
        const auto [likely, other] = field == Field::SwimDashStamina ? std::pair{own, whole} : std::pair{whole, own};
        return Measurement{std::abs(other - stage[field]) < kFitResolution * stage[field] ? other : likely};
    });
}

Gauge dash_cost_gauge(const Stage& stage, Field field) {
    const bool swims = field == Field::SwimDashStamina;
    Trial trial = swims ? stage.afloat("swimDashStart", {"swim", "swimDash"}, 2 * kBefore)
                        : stage.on_floor("dashStart", {"dash"}, 2 * kBefore, stage[Field::DashSpeed]);
    const int press = stage.steps(kBefore);
    trial.inputs = {{press, {.move = kAhead, .sprint = true}}, {press + 1, {}}};
    const double ongoing = swims ? stage[Field::SwimDashStaminaPerSecond] - stage[Field::TreadStaminaPerSecond]
                                 : stage[Field::SprintStaminaPerSecond];
    return lump_gauge(stage, field, trial, press, ongoing);
}

Gauge stroke_gauge(const Stage& stage, Field field) {
    constexpr double kStrokes = 5;
    const double period = stage[Field::SwimStrokeSeconds];
    const double cost = stage[Field::SwimStrokeStamina];
    require_room(period >= 7 * stage.step, "the strokes are under seven steps apart");
    require_room(3.5 * cost < stage[Field::StaminaMax], "the meter does not last for three strokes");
    require_room(cost > 0 || field == Field::SwimStrokeStamina, "a stroke costs nothing, so none can be seen");
    Trial trial = stage.afloat("strokes", {"swim"}, kStrokes * period + kBefore);
    trial.inputs = {{0, {.move = kAhead}}};
    const bool is_cost = field == Field::SwimStrokeStamina;
    return meter_gauge(stage, trial, is_cost ? kFitResolution * cost : stage.step,
                       [=, step = stage.step](const Meter& meter) {
                           const std::vector<Lump> lumps = find_lumps(until_empty(meter), 10 * kTrifle, step);
                           if (is_cost && meter.front().value - meter.back().value < kTrifle) return Measurement{0.0};
                           if (lumps.size() < 2) return Measurement::none("swimming does not cost stamina in strokes");
                           std::vector<double> sizes;
                           std::ranges::transform(lumps, std::back_inserter(sizes), &Lump::size);
                           return Measurement{is_cost ? median(sizes)
                                                      : (lumps.back().seconds - lumps.front().seconds) /
                                                            static_cast<double>(lumps.size() - 1)};
                       });
}

/// The samples between the level that a refill leaves and the level that it ends at.
std::optional<Ramp> refill_from(const Meter& meter, Meter::const_iterator lowest) {
    Meter rising;
    std::copy_if(lowest, meter.end(), std::back_inserter(rising), [&](const Sample& sample) {
        return sample.value > lowest->value + kTrifle && sample.value < meter.back().value - kTrifle;
    });
    return find_ramp(rising, {});
}

Gauge refill_gauge(const Stage& stage, Field field) {
    const double most = stage[Field::StaminaMax];
    const double rate = stage[Field::StaminaRefillPerSecond];
    const double refilling = rate > 0 ? std::min(0.6 * most / rate, 2.0) : 2;
    require_room(refilling >= 8 * stage.step, "the meter refills within eight steps");
    const double waiting = 2 * stage[Field::StaminaRefillDelaySeconds] + refilling + kBefore;
    if (field == Field::StaminaRefillPerSecond) {
        Trial trial = stage.on_floor("refill", {}, waiting);
        trial.start_stamina = most / 5;
        return meter_gauge(stage, trial, kFitResolution * rate, [](const Meter& meter) {
            if (meter.back().value - meter.front().value < kTrifle) return Measurement{0.0};
            const std::optional<Ramp> ramp = refill_from(meter, meter.begin());
            return ramp ? Measurement{ramp->line.slope} : Measurement::none("the meter refills at once");
        });
    }
    // The cost is a sprint's, which more engines have than a dash. It goes on past the dash that may open it.
    const bool sprints = stage[Field::SprintStaminaPerSecond] > 0;
    require_room(rate > 0 && (sprints || stage[Field::DashStamina] > 0),
                 "nothing on the ground costs stamina, or it never refills");
    const double spending = sprints ? 1.2 * stage[Field::DashSeconds] + 0.3 : stage.step;
    Trial trial =
        stage.on_floor("refillDelay", {sprints ? "sprint" : "dash"}, spending + waiting, stage[Field::DashSpeed]);
    trial.start_stamina = std::max(
        most / 2, std::min(most, stage[Field::DashStamina] + 2 * spending * stage[Field::SprintStaminaPerSecond]));
    trial.inputs = {{0, {.move = kAhead, .sprint = true}}, {stage.steps(spending), {}}};
    return meter_gauge(stage, trial, stage.step, [](const Meter& meter) {
        const auto lowest = std::ranges::min_element(meter, {}, &Sample::value);
        const std::optional<Ramp> ramp = refill_from(meter, lowest);
        if (!ramp || ramp->line.slope <= 0) return Measurement::none("the meter does not refill after a cost");
        return Measurement{ramp->line.centre - (ramp->line.value - lowest->value) / ramp->line.slope - lowest->seconds};
    });
}

/// The body pushes at a wall while a nearly empty meter refills. The refill comes in steps, so several trials start a
/// fraction of one apart, and the least that any holds when it leaves the ground is the threshold.
Gauge climb_start_gauge(const Stage& stage) {
    constexpr int kPhases = 8;
    constexpr double kOffTheGround = 0.05;  // Metres.
    const double rate = stage[Field::StaminaRefillPerSecond];
    const double needed = stage[Field::ClimbStartStamina];
    require_room(rate > 0, "the meter never refills");
    const double spacing = rate * stage.step / kPhases;
    Trial trial =
        stage.at_wall("climbStart", {"climb", "stamina"}, stage[Field::StaminaRefillDelaySeconds] + 3 * needed / rate);
    // At the wall already, since an engine may refill from the first step.
    trial.start = kAhead * (stage.run_up() - 1.1 * stage[Field::CapsuleRadius]);
    Probes probes;
    for (int phase = 0; phase < kPhases; ++phase) {
        probes.push_back({trial});
        probes.back().trial.id += fmt::format("/{}", phase);
        probes.back().trial.start_stamina = phase * spacing;
    }
    return {spacing, probes, [=](const Probes& tried) {
                Measurement least = Measurement::none("the body never climbs");
                bool has_waited = false;
                for (const auto& [probed, size, trace] : tried) {
                    if (trace.stamina.empty()) return no_stamina();
                    const auto up = std::ranges::find_if(trace.position, [](Vec3 at) { return at.y > kOffTheGround; });
                    if (up == trace.position.end()) continue;
                    const double held = *std::max_element(trace.stamina.begin(),
                                                          trace.stamina.begin() + (up - trace.position.begin()) + 1);
                    least = {std::min(std::max(held - spacing / 2, 0.0), least.value.value_or(held))};
                    has_waited = has_waited || std::adjacent_find(trace.position.begin(), up, [](Vec3 a, Vec3 b) {
                                                   return length(a - b) < 1e-4;
                                               }) != up;
                }
                if (has_waited || least.value.value_or(0) <= needed + spacing) return least;
                return Measurement{.why = "the meter had refilled past it before the body met the wall",
                                   .is_beyond_the_trace = true};
            }};
}

}  // namespace

std::optional<Gauge> stamina_gauge(const Stage& stage, Field field) {
    using enum Field;
    switch (field) {
        case StaminaMax:
            return meter_gauge(stage, stage.on_floor("rest", {}, kBefore), 0,
                               [](const Meter& meter) { return Measurement{meter.back().value}; });
        case StaminaRefillPerSecond:
        case StaminaRefillDelaySeconds:
            return refill_gauge(stage, field);
        case DashStamina:
        case SwimDashStamina:
            return dash_cost_gauge(stage, field);
        case SwimStrokeStamina:
        case SwimStrokeSeconds:
            return stroke_gauge(stage, field);
        case SprintStaminaPerSecond:
            return drain_gauge(stage, field, stage.steady(SprintSpeed));
        case ClimbStaminaPerSecond:
            return drain_gauge(stage, field, stage.steady(ClimbSpeed));
        case SwimDashStaminaPerSecond:
            return drain_gauge(stage, field, stage.steady(SwimDashSpeed));
        case GlideStaminaPerSecond:
            return drain_gauge(stage, field, stage.steady(GlideForwardSpeed));
        case ClimbStartStamina:
            return climb_start_gauge(stage);
        case ClimbJumpStamina: {
            const Trial trial = stage.climb_jump();
            return lump_gauge(stage, field, trial, trial.inputs.back().step, stage[ClimbStaminaPerSecond]);
        }
        case TreadStaminaPerSecond: {
            const double seconds = kBefore + std::max(4 * stage[SwimStrokeSeconds], 2.0);
            return drain_gauge(stage, field,
                               {stage.afloat("tread", {"swim"}, seconds), Direction::Level, kBefore, seconds});
        }
        default:
            return std::nullopt;
    }
}

}  // namespace framewise
