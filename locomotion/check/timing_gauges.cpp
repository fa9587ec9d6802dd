// Coyote time and the jump buffer. A first trial with no press finds the step on which the body leaves the ledge, or
// lands. The press is then tried on the steps round that one.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/text.h"
#include "locomotion/check/gauge.h"

namespace framewise {
namespace {

/// A game with jumps in the air is given this many presses, this many seconds apart, to use them all up.
constexpr int kAirPresses = 3;
constexpr double kPressSeconds = 0.15;
/// m/s gained upwards within a step. Less is no jump.
constexpr double kLeastLaunch = 0.5;

/// Offsets count from this many steps on the safe side, where the body is surely on the ground.
constexpr int kSafeSteps = 2;

/// A probe's size is its offset in steps. The first probe has no press, and a size of -1.
struct TimingSweep {
    /// The trial that presses at that offset from what the first probe shows. Empty if that shows nothing to go by.
    std::function<std::optional<Trial>(const Probe& first, int offset)> trial_at{};
    std::function<bool(const Probes& all, const Probe& probe)> jumps{};
    std::string why_none;
};

/// The last offset that jumps with all before it, and the first that does not.
std::pair<int, std::optional<int>> timing_bracket(const TimingSweep& sweep, const Probes& probes) {
    std::map<int, bool> outcomes;
    for (const Probe& probe : probes) {
        if (probe.size >= 0) outcomes[static_cast<int>(probe.size)] = sweep.jumps(probes, probe);
    }
    int last = -1;
    for (const auto& [offset, jumps] : outcomes) {
        if (!jumps) return {last, offset};
        last = offset;
    }
    return {last, std::nullopt};
}

Gauge timing_gauge_of(const Stage& stage, const FieldSpec& field, Trial first, const TimingSweep& sweep) {
    constexpr double kLeastRange = 0.6;  // Seconds.
    constexpr int kMostOffsets = 18;
    const int range = stage.steps(std::max(kLeastRange, 2 * stage[field]));
    first.id += "/noPress";
    const auto refine = [=](const Probes& probes) {
        const auto [last, failed] = timing_bracket(sweep, probes);
        const bool is_first_round = probes.size() == 1;
        const int stride = is_first_round ? (range + kMostOffsets - 1) / kMostOffsets : 1;
        Probes more;
        for (int offset = last + 1; offset < (is_first_round ? range + stride : failed.value_or(0)); offset += stride) {
            std::optional<Trial> trial = sweep.trial_at(probes.front(), offset);
            if (!trial) break;
            trial->id = with_replaced(trial->id, "/noPress", fmt::format("/{}", offset));
            more.push_back({std::move(*trial), static_cast<double>(offset)});
        }
        return more;
    };
    const auto read = [=, step = stage.step](const Probes& probes) -> Measurement {
        if (probes.size() == 1) return Measurement::none(sweep.why_none);
        const auto [last, failed] = timing_bracket(sweep, probes);
        if (last < 0) return Measurement::none("the press gives no jump even on the ground");
        const double seconds = std::max(last - kSafeSteps, 0) * step;
        if (!failed)
            return {seconds, fmt::format("it is above every time tried, up to {} s", number_text(seconds, 2)), true};
        return {seconds};
    };
    // An engine's timer may count the step of the press or not, so the same constant can differ by a step.
    return {.resolution = 1.01 * stage.step, .probes = {{std::move(first), -1}}, .read = read, .refine = refine};
}

/// The upward speed of each jump that begins on that step or later.
std::vector<double> launches_from(const Probe& probe, int from, double step) {
    const std::vector<Vec3>& at = probe.trace.position;
    std::vector<double> launches;
    bool was_launching = false;
    for (auto i = static_cast<size_t>(std::max(from, 2)); i < at.size(); ++i) {
        const double speed = (at[i].y - at[i - 1].y) / step;
        const bool is_launching = speed > kLeastLaunch && speed - (at[i - 1].y - at[i - 2].y) / step > kLeastLaunch;
        if (is_launching && !was_launching) launches.push_back(speed);
        if (is_launching) launches.back() = speed;
        was_launching = is_launching;
    }
    return launches;
}

/// The step in which the body loses the ledge. It begins to drop in that step, or, in some engines, in the next.
std::optional<int> step_off_the_ledge(const Probe& probe, const Stage& stage, double edge) {
    constexpr double kSurelyFalling = 1;  // Metres.
    constexpr double kLevel = 1e-4;       // Metres in a step.
    const std::vector<Vec3>& at = probe.trace.position;
    auto drop = std::ranges::find_if(at, [&](Vec3 point) { return point.y < probe.trial.start.y - kSurelyFalling; });
    if (drop == at.end()) return std::nullopt;
    while (drop - at.begin() > 2 && (drop - 2)->y - (drop - 1)->y > kLevel) --drop;
    if (drop - at.begin() <= 2) return std::nullopt;
    // It stands while its centre is over the ledge, or in other engines its rim.
    const auto crosses = [&](std::vector<Vec3>::const_iterator to) {
        return std::ranges::any_of(std::array{edge, edge + stage.any(FigureKind::CapsuleRadius)}, [&](double line) {
            return dot(*(to - 1), kAhead) <= line && dot(*to, kAhead) > line;
        });
    };
    return static_cast<int>(drop - at.begin()) - int{crosses(drop - 1) && !crosses(drop)};
}

Gauge coyote_gauge(const Stage& stage, const FieldSpec& field) {
    constexpr double kLedgeHeight = 60;  // Metres, so that it does not land while it is pressing.
    const Action& action = stage.action_of(field);
    // Not a round number, so that no step of a round speed ends on the edge itself.
    const double edge = stage.run_up() + 2.0137;
    Trial first = stage.running(field.name, action, edge - stage.run_up() + 1);
    if (const Action* gait = stage.approach_to(action)) first.needs.insert(first.needs.begin(), gait->name);
    first.steps += stage.steps(1);
    first.boxes.push_back({{0, kLedgeHeight / 2, 5 - edge / 2}, {20, kLedgeHeight, 10 + edge}});
    first.start.y = kLedgeHeight;
    ScriptInput press = first_input(action);
    press.move = kAhead;
    if (const Action* gait = stage.approach_to(action)) press.hold = first_input(*gait).hold;
    TimingSweep sweep{.why_none = "the body does not run off the ledge"};
    sweep.trial_at = [=](const Probe& plain, int offset) -> std::optional<Trial> {
        const std::optional<int> leaves = step_off_the_ledge(plain, stage, edge);
        if (!leaves) return std::nullopt;
        Trial trial = plain.trial;
        for (int i = 0; i < kAirPresses; ++i)
            add_input(trial, *leaves - kSafeSteps + offset + stage.steps(i * kPressSeconds), press);
        trial.steps = trial.inputs.back().step + stage.steps(2 * kPressSeconds);
        return trial;
    };
    // A jump in the air is no coyote jump: it starts at another speed, or leaves one jump fewer to follow.
    sweep.jumps = [step = stage.step](const Probes& all, const Probe& probe) {
        constexpr double kSameLaunch =
            0.1;  // A share of the speed. A step's gravity may or may not have been taken off.
        const std::vector<double> grounded = launches_from(all[1], all[1].trial.inputs[1].step, step);
        const std::vector<double> own = launches_from(probe, probe.trial.inputs[1].step, step);
        return !own.empty() && own.size() == grounded.size() &&
               std::abs(own.front() / grounded.front() - 1) < kSameLaunch;
    };
    return timing_gauge_of(stage, field, std::move(first), sweep);
}

/// The step in which a body that was dropped comes to rest.
std::optional<int> step_of_landing(const Probe& probe) {
    constexpr double kLanded = 0.005;  // Metres.
    const std::vector<Vec3>& at = probe.trace.position;
    if (at.back().y > probe.trial.start.y / 2 || std::abs(at.back().y - at[at.size() - 2].y) > kLanded)
        return std::nullopt;
    return static_cast<int>(std::ranges::find_if(at, [&](Vec3 point) { return point.y < at.back().y + kLanded; }) -
                            at.begin());
}

Gauge buffer_gauge(const Stage& stage, const FieldSpec& field) {
    constexpr double kDropSeconds = 2;  // The first presses have long lapsed by then.
    const Action& action = stage.action_of(field);
    const double gravity = stage.gravity();
    const double terminal = std::min(stage.any(FigureKind::FallSpeed, INFINITY), gravity * kDropSeconds);
    require_room(gravity > 0 && terminal > 0, "the body does not fall");
    Trial first = stage.on_floor(field.name, action.needs, 5 * kDropSeconds);
    // Not a round number, so that no step of a round speed ends on the floor itself.
    first.start.y = std::ceil(terminal * (kDropSeconds - terminal / gravity / 2)) + 0.0137;
    const ScriptInput press{.press = first_input(action).press};
    for (int i = 0; i < kAirPresses; ++i) add_input(first, stage.steps((i + 1) * kPressSeconds), press);
    TimingSweep sweep{.why_none = "the body does not land"};
    sweep.trial_at = [=](const Probe& plain, int offset) -> std::optional<Trial> {
        const std::optional<int> lands = step_of_landing(plain);
        if (!lands || *lands + 1 + kSafeSteps - offset <= plain.trial.inputs.back().step) return std::nullopt;
        Trial trial = plain.trial;
        add_input(trial, *lands + 1 + kSafeSteps - offset, press);
        trial.steps = *lands + stage.steps(3 * kPressSeconds);
        return trial;
    };
    sweep.jumps = [step = stage.step](const Probes& all, const Probe& probe) {
        const int lands = step_of_landing(all.front()).value_or(0);
        const std::vector<Vec3>& at = probe.trace.position;
        const auto before = static_cast<size_t>(std::max(lands - 1, 0));
        // A press that did something in the air, such as another jump, was not kept for the landing.
        return std::abs(at[before].y - all.front().trace.position[before].y) < 0.01 &&
               !launches_from(probe, lands, step).empty();
    };
    return timing_gauge_of(stage, field, std::move(first), sweep);
}

}  // namespace

Gauge timing_gauge(const Stage& stage, const FieldSpec& field) {
    require_room(!first_input(stage.action_of(field)).press.empty(), "its action's first input presses nothing");
    return field.figure == FigureKind::CoyoteSeconds ? coyote_gauge(stage, field) : buffer_gauge(stage, field);
}

}  // namespace framewise
