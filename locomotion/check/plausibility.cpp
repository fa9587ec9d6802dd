#include "locomotion/check/plausibility.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/text.h"
#include "locomotion/check/trace_steps.h"

namespace framewise {
namespace {

/// Seconds that an engine may take to answer an input: to turn round, wind up, or recover from a collision.
constexpr double kResponseSeconds = 1;
/// Metres that a body may stray for no reason, as when it is pushed out of a contact.
constexpr double kSlack = 0.25;
/// Seconds for which a body must be still, or in the air, to be judged so. A pause between two strokes is shorter.
constexpr double kSpanSeconds = 0.5;

struct Violation {
    double seconds = 0;
    std::string what;
};

using Finding = std::optional<Violation>;

struct Playback {
    const Trial& trial;
    const BodyLimits& body;
    double step_seconds = 0;
    std::vector<TraceStep> steps;

    [[nodiscard]] size_t count(double seconds) const {
        return static_cast<size_t>(std::max(std::lround(seconds / step_seconds), 1L));
    }
    [[nodiscard]] double most_stride() const { return body.top_speed * step_seconds + body.capsule.radius + kSlack; }
    /// Metres up or down. An engine may take steps higher than the table's, and the sweep is there to measure that.
    [[nodiscard]] double most_snap() const { return std::max(3 * body.step_height, 2 * kSlack); }
};

std::string metres(double value) {
    return number_text(value, 2) + " m";
}

Finding starts_elsewhere(const Playback& run) {
    const TraceStep& first = run.steps.front();
    const Vec3 off = first.position - run.trial.start;
    const double stride = run.steps.size() > 1 ? length(run.steps[1].position - first.position) : 0;
    const bool floats_up = first.is_in_water && off.y > 0;
    if (length(level(off)) < run.most_stride() + stride &&
        (floats_up || std::abs(off.y) < run.body.capsule.height + kSlack + stride))
        return std::nullopt;
    return Violation{0, fmt::format("is {} from the trial's \"start\"", metres(length(off)))};
}

/// -1 or 1 on each of the box's axes along which the point is outside it. Its skin counts as outside.
std::array<int, 3> sides_of(const WorldBox& box, Vec3 point) {
    constexpr double kSkin = 0.1;  // Metres.
    const Vec3 own = in_box_axes(box, point);
    const auto side = [&](double place, double size) {
        const double half = std::max(size / 2 - kSkin, size / 4);
        return int{place > half} - int{place < -half};
    };
    return {side(own.x, box.size.x), side(own.y, box.size.y), side(own.z, box.size.z)};
}

std::string name_of(const WorldBox& box, Vec3 entered_from) {
    if (box.pitch != 0) return "a ramp";
    return sides_of(box, entered_from)[1] > 0 ? "the floor" : "a wall";
}

Finding enters(const Playback& run, const WorldBox& box) {
    constexpr double kPushOutSeconds = 0.25;  // A solver may take this long to undo a hard landing.
    constexpr std::array kInside{0, 0, 0};
    TraceStep outside{0, run.trial.start};
    for (const TraceStep& step : run.steps) {
        const std::array<int, 3> sides = sides_of(box, step.position);
        if (sides == kInside) {
            if (step.seconds - outside.seconds <= kPushOutSeconds + run.step_seconds) continue;
            return Violation{outside.seconds, "goes into " + name_of(box, outside.position)};
        }
        const std::array<int, 3> before = sides_of(box, outside.position);
        if (std::ranges::equal(sides, before, [](int now, int then) { return now == -then; }))
            return Violation{outside.seconds, "goes through " + name_of(box, outside.position)};
        outside = step;
    }
    return std::nullopt;
}

void keep_the_earlier(Finding& kept, Finding other) {
    if (other && (!kept || other->seconds < kept->seconds)) kept = std::move(other);
}

Finding enters_a_solid(const Playback& run) {
    Finding first;
    for (const WorldBox& box : run.trial.boxes) keep_the_earlier(first, enters(run, box));
    return first;
}

/// A teleport is a stride far longer than those round it, so an engine that is only too fast is still measured.
Finding teleports(const Playback& run) {
    constexpr double kNearbySeconds = 0.2;  // Several ticks of an engine that ticks more slowly than it is sampled.
    constexpr double kTimesLonger = 3;
    const auto stride = [&](size_t i) { return run.steps[i].position - run.steps[i - 1].position; };
    const size_t reach = run.count(kNearbySeconds);
    for (size_t i = 1; i < run.steps.size(); ++i) {
        const Vec3 move = stride(i);
        const bool floats_up = run.steps[i].is_in_water && move.y > 0;
        if (length(level(move)) < run.most_stride() && (floats_up || std::abs(move.y) < run.most_snap())) continue;
        // One such neighbour is not enough: it may be the way back.
        int alike = 0;
        for (size_t j = std::max(i, reach + 1) - reach; j <= i + reach && j < run.steps.size(); ++j)
            alike += int{j != i && kTimesLonger * length(stride(j)) > length(move)};
        if (alike < 2 && reach > 1)
            return Violation{run.steps[i].seconds, fmt::format("teleports {} in one step", metres(length(move)))};
    }
    return std::nullopt;
}

/// From `first` up to `end`, the steps have one move.
Finding strays_from_the_move(const Playback& run, size_t first, size_t end) {
    constexpr double kMostVeer = 0.05;  // Metres aside for each metre ahead: 3 degrees.
    const Vec3 ahead = run.steps[first].input.move;
    const Vec3 aside{-ahead.z, 0, ahead.x};
    // A trial that ends sooner than that is measured sooner too.
    const size_t response = std::min(run.count(kResponseSeconds), end == run.steps.size() ? (end - first) / 2 : end);
    if (first + response >= end) return std::nullopt;
    const TraceStep* turned = &run.steps[first + response];
    const TraceStep* furthest = turned;
    double obstructed = -INFINITY;
    for (size_t i = first; i < end; ++i) {
        const TraceStep& step = run.steps[i];
        if (step.is_at_obstacle) obstructed = step.seconds;
        if (i < first + response) continue;
        // Boxes turn only about X, so they deflect no move that is along Z.
        if (step.is_at_obstacle && ahead.x != 0) turned = &step;
        if (step.seconds - obstructed < kResponseSeconds || dot(step.position - furthest->position, ahead) > 0)
            furthest = &step;
        if (dot(furthest->position - step.position, ahead) > 2 * kSlack)
            return Violation{step.seconds, "goes against its \"move\""};
        const Vec3 gone = step.position - turned->position;
        if (std::abs(dot(gone, aside)) > run.body.capsule.radius + kSlack + kMostVeer * std::abs(dot(gone, ahead)))
            return Violation{step.seconds, "goes to one side of its \"move\""};
    }
    return std::nullopt;
}

Finding goes_the_wrong_way(const Playback& run) {
    for (size_t first = 0, end = 0; first < run.steps.size(); first = end) {
        while (end < run.steps.size() && run.steps[end].input.move == run.steps[first].input.move) ++end;
        if (!run.steps[first].has_move()) continue;
        if (Finding found = strays_from_the_move(run, first, end)) return found;
    }
    return std::nullopt;
}

Finding freezes(const Playback& run) {
    constexpr double kStill = 0.005;  // Metres.
    if (run.body.may_stand_still) return std::nullopt;
    double idle = 0;  // When it last had a reason to stand.
    const TraceStep* still = &run.steps.front();
    for (const TraceStep& step : run.steps) {
        const bool climbs = step.is_at_climbable && !step.is_on_ground;
        if (!step.has_move() || step.is_out_of_stamina || (step.is_at_obstacle && !climbs)) idle = step.seconds;
        const Vec3 gone = step.position - still->position;
        if (length(climbs ? gone : level(gone)) > kStill) still = &step;
        if (step.seconds - still->seconds > kSpanSeconds && step.seconds - idle > kResponseSeconds)
            return Violation{step.seconds, "does not follow its \"move\", with nothing in its way"};
    }
    return std::nullopt;
}

Finding moves_unasked(const Playback& run) {
    const double coast_seconds = run.body.dash_seconds + 2 * kResponseSeconds;
    double driven = -INFINITY;
    double pushed = -INFINITY;
    bool is_carried = false;  // Through the air, by its momentum or by a glider.
    const bool starts_aloft = !starts_on_ground(run.trial);
    Vec3 rest = run.steps.front().position;
    for (const TraceStep& step : run.steps) {
        is_carried = (starts_aloft || step.is_airborne()) && (is_carried || step.has_move() || step.has_press());
        if (step.has_move() || step.input.sprint || is_carried) driven = step.seconds;
        if (step.seconds - driven < coast_seconds) rest = step.position;
        // It may slide down a slope, and coast on from its foot. Boxes turn only about X, so that is along Z.
        if (step.is_at_obstacle) pushed = step.seconds;
        if (step.seconds - pushed < coast_seconds) rest.z = step.position.z;
        if (length(level(step.position - rest)) > kSlack) return Violation{step.seconds, "moves with no input"};
    }
    return std::nullopt;
}

/// Judged up to the first thing that could lift the body. From there on, `stays_in_the_air` judges.
Finding rises_unasked(const Playback& run) {
    double lowest = INFINITY;
    for (const TraceStep& step : run.steps) {
        if (step.has_press() || step.input.sprint || step.is_in_water || (step.is_at_obstacle && step.has_move()))
            break;
        // It may first be pushed out of the ground.
        if (step.seconds < kSpanSeconds) continue;
        lowest = std::min(lowest, step.position.y);
        if (step.position.y > lowest + kSlack) return Violation{step.seconds, "rises with nothing to lift it"};
    }
    return std::nullopt;
}

/// In the air a body gains speed downwards, or sinks at its terminal speed, or sinks on what it opened there.
Finding stays_in_the_air(const Playback& run) {
    constexpr double kLeastGravity = 0.02;     // As a share of the table's, which the engine's need not match.
    constexpr double kLeastTerminalSpeed = 2;  // m/s.
    constexpr double kLeastSink = 0.02;        // m/s.
    if (run.body.gravity <= 0) return std::nullopt;
    const size_t half = run.count(kSpanSeconds / 2);
    const double half_seconds = static_cast<double>(half) * run.step_seconds;
    size_t aloft = 0;
    double pressed = -INFINITY;
    bool has_opened = false;
    for (size_t i = 0; i < run.steps.size(); ++i) {
        const TraceStep& step = run.steps[i];
        if (step.has_press()) pressed = step.seconds;
        has_opened = step.is_airborne() && (has_opened || (step.has_press() && (aloft > 0 || i == 0)));
        aloft = step.is_airborne() ? aloft + 1 : 0;
        if (aloft <= 2 * half || step.seconds - pressed < kResponseSeconds || (has_opened && run.body.may_hover))
            continue;
        const double before = (run.steps[i - half].position.y - run.steps[i - 2 * half].position.y) / half_seconds;
        const double now = (step.position.y - run.steps[i - half].position.y) / half_seconds;
        if (now < before - kLeastGravity * run.body.gravity * half_seconds ||
            now < -(has_opened ? kLeastSink : kLeastTerminalSpeed))
            continue;
        return Violation{step.seconds,
                         now > kLeastSink ? "rises through the air" : "stays in the air, and does not fall"};
    }
    return std::nullopt;
}

Finding sinks_as_it_swims(const Playback& run) {
    if (!run.trial.water_level || run.trial.start.y > *run.trial.water_level) return std::nullopt;
    const auto sunk = std::ranges::find_if(run.steps, [&](const TraceStep& step) {
        return step.has_move() && step.position.y < run.trial.start.y - run.body.capsule.height;
    });
    return sunk == run.steps.end() ? Finding{} : Violation{sunk->seconds, "sinks as it swims"};
}

}  // namespace

std::optional<std::string> find_implausibility(const Trial& trial, const Trace& trace, const BodyLimits& body,
                                               double step_seconds) {
    const Playback run{trial, body, step_seconds, steps_of(trial, trace, body.capsule, step_seconds)};
    if (run.steps.empty()) return std::nullopt;
    Finding first;
    for (const auto rule : {starts_elsewhere, enters_a_solid}) keep_the_earlier(first, rule(run));
    // A button of the game's own may do anything: blink, hover, or roll backwards. Holding one still goes ahead.
    const auto presses = [](const auto& entry) { return !entry.second.press.empty(); };
    if (std::ranges::none_of(trial.other_buttons, presses)) keep_the_earlier(first, goes_the_wrong_way(run));
    for (const auto rule : {teleports, freezes, moves_unasked, rises_unasked, stays_in_the_air, sinks_as_it_swims}) {
        if (trial.other_buttons.empty()) keep_the_earlier(first, rule(run));
    }
    if (!first) return std::nullopt;
    return fmt::format("at {} s the body {}", number_text(first->seconds, 2), first->what);
}

}  // namespace framewise
