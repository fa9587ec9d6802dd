// Costs and the refill, read off a trace's stamina by the functions that take a recorded meter apart.
#include <algorithm>

#include <fmt/core.h>

#include "core/statistics.h"
#include "locomotion/check/gauge.h"
#include "measure/motion/meter_trend.h"

namespace framewise {
namespace {

using enum FigureKind;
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

Gauge drain_gauge(const Stage& stage, const FieldSpec& field, const SteadyTrial& plan) {
    return meter_gauge(stage, plan.trial, kFitResolution * stage[field], [=, step = stage.step](const Meter& meter) {
        return drain_of(between(meter, plan.from, plan.to), step);
    });
}

/// The drop at the step of a press. `ongoing` is the cost a second that may be paid in the same step.
Gauge lump_gauge(const Stage& stage, const FieldSpec& field, const Trial& trial, int press, double ongoing) {
    require_room(stage[field] < 0.9 * stage.any(MeterMax), "it costs nearly all that the meter holds");
    const bool drains = stage.of(&stage.action_of(field), CostPerSecond, -1) >= 0;
    return meter_gauge(stage, trial, kFitResolution * stage[field], [=](const Meter& meter) {
        const double whole = lump_at(meter, (press + 0.5) * stage.step, stage.step);
        const double own = whole - ongoing * stage.step;
        // A trace cannot show whether that step paid both, so either passes. An action with a drain of its own
        // pays it from its first step, and any other takes the place of what drains.
        const auto [likely, other] = drains ? std::pair{own, whole} : std::pair{whole, own};
        return Measurement{std::abs(other - stage[field]) < kFitResolution * stage[field] ? other : likely};
    });
}

/// The cost a second of the action that opens with this one, as a sprint may with a dash.
double drain_after(const Stage& stage, const Action& action) {
    for (const Action& other : stage.profile->actions) {
        if (other.after == action.name && stage.of(&other, CostPerSecond, -1) >= 0)
            return stage.of(&other, CostPerSecond);
    }
    return 0;
}

/// The action's first input is given for one step.
Gauge cost_gauge(const Stage& stage, const FieldSpec& field) {
    const Action& action = stage.action_of(field);
    const double drain_before = stage.of(stage.before(action), CostPerSecond);
    if (action.setting == Setting::Wall) {
        const Trial trial = stage.from_a_hang(action);
        return lump_gauge(stage, field, trial, trial.inputs.back().step, drain_before);
    }
    Trial trial = action.setting == Setting::Water
                      ? stage.afloat(action.name + "Start", action.needs, 2 * kBefore)
                      : stage.on_floor(action.name + "Start", action.needs, 2 * kBefore, stage.of(&action, BurstSpeed));
    int press = stage.steps(kBefore);
    if (action.setting) {
        add_input(trial, press, first_input(action));
        add_input(trial, press + 1, {});
    } else {
        trial = stage.scripted(action, kBefore).trial;
        require_room(!trial.inputs.empty(), "its action has no input");
        // A script pays at its last press, or else as it begins.
        press = trial.inputs.front().step;
        for (size_t i = 0; i < action.inputs.size(); ++i) {
            if (!action.inputs[i].press.empty()) press = trial.inputs[i].step;
        }
    }
    const double own_drain = stage.of(&action, CostPerSecond, -1);
    return lump_gauge(stage, field, trial, press,
                      own_drain >= 0 ? own_drain - drain_before : drain_after(stage, action));
}

Gauge stroke_gauge(const Stage& stage, const FieldSpec& field) {
    constexpr double kStrokes = 5;
    const Action& action = stage.action_of(field);
    const double period = stage.of(&action, StrokeSeconds, info(StrokeSeconds).typical);
    const double cost = stage.of(&action, StrokeCost, info(StrokeCost).typical);
    require_room(period >= 7 * stage.step, "the strokes are under seven steps apart");
    require_room(3.5 * cost < stage.any(MeterMax), "the meter does not last for three strokes");
    require_room(cost > 0 || field.figure == StrokeCost, "a stroke costs nothing, so none can be seen");
    Trial trial = stage.afloat("strokes", action.needs, kStrokes * period + kBefore);
    add_input(trial, 0, first_input(action));
    const bool is_cost = field.figure == StrokeCost;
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

const Action* ground_action_that_costs(const Stage& stage, FigureKind cost) {
    for (const Action& action : stage.profile->actions) {
        if (action.setting.value_or(Setting::Floor) == Setting::Floor && stage.of(&action, cost) > 0) return &action;
    }
    return nullptr;
}

Gauge refill_gauge(const Stage& stage, const FieldSpec& field) {
    const double most = stage.any(MeterMax);
    const double rate = stage.any(RefillPerSecond);
    const double refilling = rate > 0 ? std::min(0.6 * most / rate, 2.0) : 2;
    require_room(refilling >= 8 * stage.step, "the meter refills within eight steps");
    const double waiting = 2 * stage.any(RefillDelay) + refilling + kBefore;
    if (field.figure == RefillPerSecond) {
        Trial trial = stage.on_floor("refill", {}, waiting);
        trial.start_stamina = most / 5;
        return meter_gauge(stage, trial, kFitResolution * rate, [](const Meter& meter) {
            if (meter.back().value - meter.front().value < kTrifle) return Measurement{0.0};
            const std::optional<Ramp> ramp = refill_from(meter, meter.begin());
            return ramp ? Measurement{ramp->line.slope} : Measurement::none("the meter refills at once");
        });
    }
    const Action* spender = ground_action_that_costs(stage, CostPerSecond);
    const bool drains = spender != nullptr;
    if (!drains) spender = ground_action_that_costs(stage, Cost);
    require_room(rate > 0 && spender != nullptr, "nothing on the ground costs stamina, or it never refills");
    // A drain, which more engines have than a burst, goes on past the burst that may open it.
    const Action* opener = drains ? stage.before(*spender) : spender;
    const double spending = drains ? 1.2 * stage.of(opener, BurstSeconds) + 0.3 : stage.step;
    Trial trial = stage.on_floor("refillDelay", spender->needs, spending + waiting, stage.of(opener, BurstSpeed));
    trial.start_stamina =
        std::max(most / 2, std::min(most, stage.of(opener, Cost) + 2 * spending * stage.of(spender, CostPerSecond)));
    add_input(trial, 0, first_input(*spender));
    add_input(trial, stage.steps(spending), {});
    return meter_gauge(stage, trial, stage.step, [](const Meter& meter) {
        const auto lowest = std::ranges::min_element(meter, {}, &Sample::value);
        const std::optional<Ramp> ramp = refill_from(meter, lowest);
        if (!ramp || ramp->line.slope <= 0) return Measurement::none("the meter does not refill after a cost");
        return Measurement{ramp->line.centre - (ramp->line.value - lowest->value) / ramp->line.slope - lowest->seconds};
    });
}

/// The body pushes at a wall while a nearly empty meter refills. The refill comes in steps, so several trials start a
/// fraction of one apart, and the least that any holds when it leaves the ground is the threshold.
Gauge least_stamina_gauge(const Stage& stage, const FieldSpec& field) {
    const Action& action = stage.action_of(field);
    require_room(action.setting == Setting::Wall, "the stamina needed is found only for an action on a wall");
    constexpr int kPhases = 8;
    constexpr double kOffTheGround = 0.05;  // Metres.
    const double rate = stage.any(RefillPerSecond);
    const double needed = stage[field];
    require_room(rate > 0, "the meter never refills");
    const double spacing = rate * stage.step / kPhases;
    Trial trial = stage.at_wall(action.name + "Start", action, stage.any(RefillDelay) + 3 * needed / rate);
    trial.needs.emplace_back("stamina");
    // At the wall already, since an engine may refill from the first step.
    trial.start = kAhead * (stage.run_up() - 1.1 * stage.any(CapsuleRadius));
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

/// What is idle may still pay in strokes, so it is watched over several.
SteadyTrial draining(const Stage& stage, const Action& action) {
    if (action.setting != Setting::Water || !action.inputs.empty()) return stage.steady(action);
    const double seconds = kBefore + std::max(4 * stage.any(StrokeSeconds), 2.0);
    return {stage.afloat(action.name, action.needs, seconds), kBefore, seconds};
}

}  // namespace

Gauge stamina_gauge(const Stage& stage, const FieldSpec& field) {
    switch (field.figure) {
        case MeterMax:
            return meter_gauge(stage, stage.on_floor("rest", {}, kBefore), 0,
                               [](const Meter& meter) { return Measurement{meter.back().value}; });
        case RefillPerSecond:
        case RefillDelay:
            return refill_gauge(stage, field);
        case Cost:
            return cost_gauge(stage, field);
        case StrokeCost:
        case StrokeSeconds:
            return stroke_gauge(stage, field);
        case LeastStamina:
            return least_stamina_gauge(stage, field);
        default:
            return drain_gauge(stage, field, draining(stage, stage.action_of(field)));
    }
}

}  // namespace framewise
