// Speeds, heights and durations, read off a trace by the functions that read a recorded path.
#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "locomotion/check/gauge.h"
#include "measure/path/path_measures.h"

namespace framewise {
namespace {

using enum FigureKind;

/// Seconds given to an engine to come to rest on the floor.
constexpr double kComeToRest = 1;
/// The share of its distance that a physics engine loses on a stray contact.
constexpr double kHitches = 0.005;

Gauge path_gauge(const Stage& stage, const Trial& trial, double resolution,
                 const std::function<Measurement(const BodyPath&)>& read) {
    return {resolution, {{trial}}, [=](const Probes& probes) { return read(stage.path_of(trial, probes[0].trace)); }};
}

Measurement figure_or(const Figures& figures, FigureKind kind, const Measurement& otherwise) {
    const auto figure = std::ranges::find(figures.all, kind, &Figure::kind);
    return figure == figures.all.end() ? otherwise : Measurement{figure->estimate.value};
}

double highest(const BodyPath& path) {
    return std::ranges::max(values_of(heights_of(path)));
}

/// An engine's planted feet go as fast as it does.
FigureKind on_a_trace(FigureKind figure) {
    return figure == FootSpeed ? Speed : figure;
}

/// The least error that a script's trace can show in the field.
double resolution_of(const Stage& stage, const FieldSpec& field) {
    const double value = std::abs(stage[field]);
    const std::string_view unit = field.unit();
    if (unit == "s") return stage.step;
    if (unit == "m/s") return kHitches * value;
    if (field.figure == Apex) return kFitResolution * value + stage.gravity() * stage.step * stage.step / 8;
    if (unit != "m") return kFitResolution * value;
    // An engine may round a move to whole steps, and then it goes up to one step further.
    const double seconds = stage.of(&stage.action_of(field), Seconds);
    return kHitches * value + (seconds > 0 ? value * stage.step / seconds : 0);
}

/// Plays the action's script as it is written.
Gauge script_gauge(const Stage& stage, const FieldSpec& field) {
    const Action& action = stage.action_of(field);
    require_room(field.figure != EndFallSpeed, "only a clip has an end for it to be measured at");
    require_room(action.setting.value_or(Setting::Floor) == Setting::Floor,
                 "its action's setting has no trial for that figure");
    // What acts from the first step is given a moment to come to rest first, unless it starts in a place of its own.
    const bool waits = first_input(action).at == 0 && action.start == Vec3{};
    const ScriptedTrial plan = stage.scripted(action, waits ? kComeToRest / 2 : 0, field.figure == SecondsToStop);
    Trial trial = plan.trial;
    if (action.setting) trial.id += "/script";
    const FigureKind kind = on_a_trace(field.figure);
    // A burst is told from what comes before it, and a fall may begin before any input.
    const double from =
        kind == BurstSpeed || kind == BurstSeconds || action.start != Vec3{} ? 0 : *plan.context.input_seconds;
    return path_gauge(stage, trial, resolution_of(stage, field), [=](const BodyPath& path) {
        const Figures figures = path_figure(kind, part_of(path, from, INFINITY), plan.context);
        return figure_or(figures, kind, Measurement::none(figures.failure));
    });
}

Gauge speed_gauge(const Stage& stage, const FieldSpec& field) {
    constexpr double kMostSurge = 0.1;  // With a mean further off than this share, the speed is kept only in part.
    const SteadyTrial plan = stage.steady(stage.action_of(field));
    const FigureKind kind = on_a_trace(field.figure);
    const Direction direction = direction_of(kind);
    return path_gauge(stage, plan.trial, kHitches * stage[field], [=](const BodyPath& whole) {
        const BodyPath path = part_of(whole, plan.from, plan.to);
        // A body that stands, creeps or surges has no steady stretch, but still has a mean.
        const double mean = extent_of(path.back().position - path.front().position, direction) /
                            (path.back().seconds - path.front().seconds);
        const Measurement steady = figure_or(steady_figure(path, direction, kind), kind, {mean});
        return std::abs(*steady.value - mean) > kMostSurge * std::abs(mean) ? Measurement{mean} : steady;
    });
}

/// The action's first input is given for one step.
Gauge burst_gauge(const Stage& stage, const FieldSpec& field) {
    constexpr double kContrast = 1.3;
    const Action& action = stage.action_of(field);
    const double seconds = stage.of(&action, BurstSeconds, info(BurstSeconds).typical);
    const double speed = stage.of(&action, BurstSpeed, info(BurstSpeed).typical);
    require_room(seconds >= 7 * stage.step && speed >= 1,
                 "the burst is too short or too slow to tell from what follows");
    require_room(stage.of(&action, Cost) <= stage.any(MeterMax), "it costs more stamina than the meter holds");
    // Out of its approach and back into it, unless that would hide it.
    const Action* gait = speed > kContrast * stage.approach_speed(action) ? stage.approach_to(action) : nullptr;
    const ScriptInput around = gait == nullptr ? ScriptInput{} : first_input(*gait);
    const double before = 2 + seconds / 2;
    Trial trial = stage.on_floor(action.name, action.needs, before + 2.5 * seconds + 1.5, speed);
    if (gait != nullptr) trial.needs.insert(trial.needs.begin(), gait->name);
    add_input(trial, 0, around);
    add_input(trial, stage.steps(before), first_input(action));
    add_input(trial, stage.steps(before) + 1, around);
    return path_gauge(stage, trial, field.figure == BurstSpeed ? kFitResolution * speed : stage.step,
                      [kind = field.figure](const BodyPath& path) {
                          return figure_or(dash_figures(part_of(path, 1.5, INFINITY), Grain::Traced), kind,
                                           Measurement::none("its input gave no burst of speed"));
                      });
}

Gauge wall_jump_gauge(const Stage& stage, const FieldSpec& field) {
    const Action& action = stage.action_of(field);
    const double height = stage.of(&action, Rise, info(Rise).typical);
    const double seconds = stage.of(&action, Seconds, info(Seconds).typical);
    require_room(seconds >= 4 * stage.step && height >= 0.4, "the jump on a wall is too short or too low to tell");
    const Trial trial = stage.from_a_hang(action);
    const double from = trial.inputs.back().step * stage.step - kHangSeconds / 2;
    // An engine may round the jump to whole steps, and then it rises by up to one more.
    return path_gauge(stage, trial, (field.figure == Rise ? height / seconds : 1) * stage.step,
                      [from, kind = field.figure](const BodyPath& path) {
                          return figure_or(
                              climb_jump_figures(part_of(path, from, INFINITY), Grain::Traced), kind,
                              Measurement::none("its input on a wall gave no rise from one rest to another"));
                      });
}

Gauge jump_gauge(const Stage& stage, const FieldSpec& field) {
    const Action& action = stage.action_of(field);
    const double flight = 2 * std::sqrt(2 * stage[field] / stage.gravity());
    Trial trial = stage.on_floor(action.name, action.needs,
                                 2 * kComeToRest + 2 * flight + (action.inputs.empty() ? 0 : action.inputs.back().at));
    for (const ScriptInput& input : action.inputs) add_input(trial, stage.steps(kComeToRest + input.at), input);
    const double between_samples = stage.gravity() * stage.step * stage.step / 8;
    return path_gauge(stage, trial, kFitResolution * stage[field] + between_samples, [=](const BodyPath& whole) {
        const double seen =
            highest(part_of(whole, kComeToRest, INFINITY)) - part_of(whole, 0, kComeToRest).back().position.y;
        Measurement fitted = figure_or(jump_figures(part_of(whole, kComeToRest / 2, INFINITY)), Apex, {seen});
        // Many controllers fall faster than they rise. Then no one parabola fits, and the highest sample is nearer.
        if (*fitted.value < seen || *fitted.value > seen + 2 * between_samples) fitted.value = seen;
        return fitted;
    });
}

Gauge drop_gauge(const Stage& stage, const FieldSpec& field) {
    const double gravity = stage[field];
    const double seconds = std::max(0.7, std::sqrt(6 / gravity));  // Short of any terminal speed, but 3 m or more.
    const Action& action = stage.action_of(field);
    Trial trial = stage.on_floor(action.name, action.needs, seconds);
    trial.start.y = std::ceil(gravity * seconds * seconds);
    require_room(trial.start.y <= 2000, "the trial would start over 2 km up");
    return path_gauge(stage, trial, kFitResolution * gravity, [](const BodyPath& path) {
        return figure_or(fall_figure(path), FallGravity,
                         Measurement::none("the body does not fall freely from where it starts"));
    });
}

Gauge drown_gauge(const Stage& stage, const FieldSpec& field) {
    const Action& action = stage.action_of(field);
    const Action* swim = stage.before(action);
    Trial trial = stage.afloat(action.name, action.needs, 1 + 2 * (stage.of(swim, StrokeSeconds, 1) + stage[field]));
    trial.start_stamina = stage.of(swim, StrokeCost) / 4;
    add_input(trial, 0, first_input(action));
    return {stage.step, {{trial}}, [step = stage.step](const Probes& probes) -> Measurement {
                const auto& states = probes[0].trace.state;
                if (states.empty()) return {.why = "the trace has no \"state\"", .is_beyond_the_trace = true};
                const auto first = std::ranges::find(states, MoveState::Drown);
                const auto after =
                    std::find_if(first, states.end(), [](auto state) { return state != MoveState::Drown; });
                const double seconds = static_cast<double>(after - first) * step;
                if (first == after || after != states.end()) return {seconds};
                return {seconds, fmt::format("still drowning after {} s", number_text(seconds, 2)), true};
            }};
}

}  // namespace

Gauge motion_gauge(const Stage& stage, const FieldSpec& field) {
    const std::optional<Setting> setting = stage.action_of(field).setting;
    const FigureKind figure = on_a_trace(field.figure);
    if (figure == DrownSeconds) return drown_gauge(stage, field);
    if (setting && is_a_steady_rate(figure)) return speed_gauge(stage, field);
    if (setting == Setting::Floor && (figure == BurstSpeed || figure == BurstSeconds)) return burst_gauge(stage, field);
    if (setting == Setting::Floor && figure == Apex) return jump_gauge(stage, field);
    if (setting == Setting::Wall && (figure == Rise || figure == Seconds)) return wall_jump_gauge(stage, field);
    if (setting == Setting::Air && figure == FallGravity) return drop_gauge(stage, field);
    return script_gauge(stage, field);
}

Gauge unclimbable_wall_gauge(const Stage& stage, const Action& climb) {
    constexpr double kJitter = 0.05;  // Metres.
    Trial trial = stage.at_wall("unclimbableWall", climb, 2);
    trial.boxes.back().climbable = false;
    return path_gauge(stage, trial, kJitter, [face = stage.run_up()](const BodyPath& path) {
        const double gone = dot(path.back().position, kAhead);
        if (gone < 0.2) return Measurement::none("the body never reaches the wall");
        return gone > face + kJitter ? Measurement::none("the body goes through the wall") : Measurement{highest(path)};
    });
}

Gauge course_gauge(const Stage& stage, const Course& course) {
    constexpr double kSpare = 1.5;  // So that a slow engine's time is still seen.
    // Where one meter of stamina would not last, the course is run as equal legs. They are alike, so one is tried.
    const SteadyTrial whole = stage.steady(stage.action_of(course.speed), kSpare * course.seconds);
    const double legs = std::ceil(kSpare * course.seconds / (whole.to - whole.from) - 1e-9);
    Trial trial = whole.trial;
    trial.id = fmt::format("{}/timedRun/{}/{}s", stage.body, course.speed.action, number_text(course.seconds, 3));
    const double rounding = 0.005 * course.seconds * course.seconds / course.metres;
    return path_gauge(stage, trial, stage.step + rounding, [=](const BodyPath& all) -> Measurement {
        const BodyPath path = part_of(all, whole.from, INFINITY);
        double covered = 0;
        for (size_t i = 1; i < path.size(); ++i) {
            const double stride = extent_of(path[i].position - path[i - 1].position, direction_of(course.speed.figure));
            covered += stride;
            if (const double over = covered - course.metres / legs; over >= 0)
                return {legs *
                        (path[i].seconds - over / stride * (path[i].seconds - path[i - 1].seconds) - path[0].seconds)};
        }
        const double seconds = legs * (path.back().seconds - path[0].seconds);
        return {seconds, fmt::format("not there after {} s", number_text(seconds, 2)), true};
    });
}

}  // namespace framewise
