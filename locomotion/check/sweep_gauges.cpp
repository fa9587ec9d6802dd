// Thresholds, found by trying obstacles of many sizes and closing in on the size at which the outcome turns.
#include <algorithm>
#include <numbers>

#include <fmt/core.h>

#include "core/text.h"
#include "locomotion/check/gauge.h"
#include "measure/path/path_measures.h"

namespace framewise {
namespace {

using enum FigureKind;

struct Sweep {
    double resolution = 0;
    std::function<Trial(double)> trial_of;
    /// Whether the trace shows that this size is under the threshold.
    std::function<bool(const Probe&)> is_under;
    double largest = INFINITY;
};

struct Bracket {
    double low = 0;
    double high = INFINITY;
};

Bracket bracket_of(const Sweep& sweep, const Probes& probes) {
    Bracket bracket;
    for (const Probe& probe : probes) {
        if (sweep.is_under(probe)) {
            bracket.low = std::max(bracket.low, probe.size);
        } else {
            bracket.high = std::min(bracket.high, probe.size);
        }
    }
    return bracket;
}

Probes probes_at(const Sweep& sweep, const std::vector<double>& sizes) {
    Probes probes;
    for (const double wanted : sizes) {
        const double size = rounded(std::min(wanted, sweep.largest), 5);
        if (size <= 0 || std::ranges::count(probes, size, &Probe::size) > 0) continue;
        probes.push_back({sweep.trial_of(size), size});
        probes.back().trial.id += "/" + number_text(size, 5);
    }
    return probes;
}

Gauge gauge_of(const Sweep& sweep, double expected) {
    constexpr double kMostProbes = 15;
    const double narrow = sweep.resolution / 4;
    // The two that hug the expected value settle a right engine in one run. The rest catch a wrong one.
    std::vector<double> sizes{expected - 0.45 * narrow, expected + 0.45 * narrow};
    for (const double share : {0.3, 0.85, 1.15, 1.7, 3.0})
        sizes.push_back(share * std::max(expected, 10 * sweep.resolution));
    const auto read = [=](const Probes& probes) -> Measurement {
        const auto [low, high] = bracket_of(sweep, probes);
        if (std::isinf(high)) return {low, "it is above every size tried, up to " + number_text(low, 3), true};
        if (low > high + 2 * sweep.resolution)
            return Measurement::none(fmt::format("there is no one threshold: {} is over it, but {} is under",
                                                 number_text(high, 3), number_text(low, 3)));
        return {(low + high) / 2};
    };
    const auto refine = [=](const Probes& probes) {
        const auto [low, high] = bracket_of(sweep, probes);
        const double count = std::isinf(high) ? 0 : std::min(std::ceil((high - low) / narrow) - 1, kMostProbes);
        std::vector<double> between;
        for (int i = 1; i <= count; ++i) between.push_back(low + (high - low) * i / (count + 1));
        return probes_at(sweep, between);
    };
    return {sweep.resolution, probes_at(sweep, sizes), read, refine, 0.5};
}

/// Whether the body ever gets that far past the foot of the obstacle; or, if not `wanted`, whether it never does.
std::function<bool(const Probe&)> gets_past(const Stage& stage, double metres, bool wanted) {
    return [=, far = stage.run_up() + metres](const Probe& probe) {
        return std::ranges::any_of(probe.trace.position, [&](Vec3 at) { return dot(at, kAhead) > far; }) == wanted;
    };
}

Sweep step_sweep(const Stage& stage, const Action& action) {
    const double onto = stage.any(CapsuleRadius) + 0.2;
    return {0.01,
            [=](double height) {
                Trial trial = stage.running(action.name, action, onto);
                trial.boxes.push_back(stage.block(-1, height, 100));
                return trial;
            },
            gets_past(stage, onto, true)};
}

Sweep slope_sweep(const Stage& stage, const Action& action) {
    constexpr double kSteepest = std::numbers::pi / 2 - 0.02;
    require_room(stage.any(SlopeLimit) < kSteepest - 0.05, "no slope is too steep to walk up");
    const double far = 1.5 + 2 * stage.any(StepHeight);  // Along the ramp: more than a step up it.
    return {0.015,
            [=](double angle) {
                Trial trial = stage.running(action.name, action, 1.5 * far);
                trial.boxes.push_back(stage.ramp(angle, 10 * far));
                return trial;
            },
            [=](const Probe& probe) {
                const Vec3 uphill{0, std::sin(probe.size), -std::cos(probe.size)};
                return std::ranges::any_of(probe.trace.position,
                                           [&](Vec3 at) { return dot(at - kAhead * stage.run_up(), uphill) > far; });
            },
            kSteepest};
}

Sweep wade_sweep(const Stage& stage, const Action& action) {
    constexpr double kSeconds = 2;
    const auto swim = std::ranges::find(stage.profile->actions, Setting::Water, &Action::setting);
    const double swim_speed = swim == stage.profile->actions.end() ? 0 : stage.of(&*swim, Speed);
    return {0.02,
            [=](double depth) {
                Trial trial = stage.on_floor(action.name, action.needs, kSeconds, stage.approach_speed(action));
                trial.water_level = depth;
                add_input(trial, 0, {.move = kAhead});
                return trial;
            },
            [=](const Probe& probe) {
                // An engine may slow a wading body to any speed, so its own word comes first.
                const std::optional<MoveState> state =
                    probe.trace.state.empty() ? std::nullopt : probe.trace.state.back();
                if (state == MoveState::Swim || state == MoveState::Run || state == MoveState::Walk)
                    return state != MoveState::Swim;
                const double speed =
                    *steady_speed(part_of(stage.path_of(probe.trial, probe.trace), 0.75 * kSeconds, kSeconds));
                return std::abs(speed - stage.approach_speed(action)) < 2 * std::abs(speed - swim_speed);
            }};
}

Sweep glider_sweep(const Stage& stage, const Action& action) {
    const int press = std::max(stage.steps(0.05), 2);
    const double fall_speed = stage.gravity() * press * stage.step;
    require_room(fall_speed > 0, "the body does not fall");
    return {0.02 + fall_speed * stage.step,
            [=](double height) {
                Trial trial = stage.on_floor(action.name, action.needs, 1.2);
                trial.start.y = height + fall_speed * press * stage.step / 2;
                add_input(trial, press, first_input(action));
                return trial;
            },
            [=](const Probe& probe) {
                constexpr double kLanding = 0.03;  // Metres.
                BodyPath flight = part_of(stage.path_of(probe.trial, probe.trace), press * stage.step, INFINITY);
                flight.erase(std::ranges::find_if(flight, [](const PathPoint& at) { return at.position.y < kLanding; }),
                             flight.end());
                if (flight.size() < 4) return true;
                // A fall has gained far more speed by its end than by its middle, and a glide none.
                const std::vector<Sample> speeds = speeds_of(flight, Direction::Down, 0);
                const double midway = speeds[(speeds.size() - 1) / 2].value;
                return midway < 0 || speeds.back().value > 1.15 * midway;
            }};
}

Sweep capsule_sweep(const Stage& stage, const FieldSpec& field) {
    constexpr double kDepth = 0.5;
    const double through = kDepth + stage.any(CapsuleRadius);
    const double tall = 10 + 4 * stage.any(CapsuleHeight);
    if (field.figure == CapsuleHeight) {
        return {0.025,
                [=](double headroom) {
                    Trial trial = stage.running(field.name, stage.action_of(field), through);
                    trial.boxes.push_back(stage.block(headroom, headroom + tall, kDepth));
                    return trial;
                },
                gets_past(stage, through, false)};
    }
    return {0.0075,
            [=](double half_gap) {
                Trial trial = stage.running(field.name, stage.action_of(field), through);
                for (const double side : {-1, 1}) {
                    WorldBox post = stage.block(-1, tall, kDepth);
                    post.center.x = side * (half_gap + post.size.x / 2);
                    trial.boxes.push_back(post);
                }
                return trial;
            },
            gets_past(stage, through, false)};
}

}  // namespace

Gauge sweep_gauge(const Stage& stage, const FieldSpec& field) {
    const Action& action = stage.action_of(field);
    switch (field.figure) {
        case StepHeight:
            return gauge_of(step_sweep(stage, action), stage[field]);
        case SlopeLimit:
            return gauge_of(slope_sweep(stage, action), stage[field]);
        case WadeDepth:
            return gauge_of(wade_sweep(stage, action), stage[field]);
        case OpeningHeight:
            return gauge_of(glider_sweep(stage, action), stage[field]);
        case CapsuleHeight:
        case CapsuleRadius:
            return gauge_of(capsule_sweep(stage, field), stage[field]);
        default:
            return timing_gauge(stage, field);
    }
}

}  // namespace framewise
