// Speeds, heights and durations, read off a trace by the functions that read a recorded path.
#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "locomotion/check/gauge.h"
#include "measure/path/path_measures.h"

namespace framewise {
namespace {

/// Seconds given to an engine to come to rest on the floor.
constexpr double kComeToRest = 1;

Gauge path_gauge(const Stage& stage, const Trial& trial, double resolution,
                 const std::function<Measurement(const BodyPath&)>& read) {
    return {resolution, {{trial}}, [=](const Probes& probes) { return read(stage.path_of(trial, probes[0].trace)); }};
}

Measurement figure_or(const Figures& figures, Field field, const Measurement& otherwise) {
    const auto figure = std::ranges::find(figures.all, field, &Figure::field);
    return figure == figures.all.end() ? otherwise : Measurement{figure->estimate.value};
}

double highest(const BodyPath& path) {
    return std::ranges::max(values_of(heights_of(path)));
}

Gauge speed_gauge(const Stage& stage, Field field) {
    constexpr double kHitches = 0.005;  // The share of its distance that a physics engine loses on a stray contact.
    constexpr double kMostSurge = 0.1;  // With a mean further off than this share, the speed is kept only in part.
    const SteadyTrial plan = stage.steady(field);
    return path_gauge(stage, plan.trial, kHitches * stage[field], [=](const BodyPath& whole) {
        const BodyPath path = part_of(whole, plan.from, plan.to);
        // A body that stands, creeps or surges has no steady stretch, but still has a mean.
        const double mean = extent_of(path.back().position - path.front().position, plan.direction) /
                            (path.back().seconds - path.front().seconds);
        const Measurement steady = figure_or(steady_figure(path, plan.direction, field), field, {mean});
        return std::abs(*steady.value - mean) > kMostSurge * std::abs(mean) ? Measurement{mean} : steady;
    });
}

Gauge dash_gauge(const Stage& stage, Field field) {
    constexpr double kContrast = 1.3;
    const double seconds = stage[Field::DashSeconds];
    const double speed = stage[Field::DashSpeed];
    require_room(seconds >= 7 * stage.step && speed >= 1,
                 "the dash is too short or too slow to tell from what follows");
    require_room(stage[Field::DashStamina] <= stage[Field::StaminaMax],
                 "a dash costs more stamina than the meter holds");
    // Out of a run and back into it, unless that would hide it.
    const bool runs = speed > kContrast * stage[Field::RunSpeed];
    const ControllerInput around{.move = runs ? kAhead : Vec3{}};
    const double before = 2 + seconds / 2;
    Trial trial =
        stage.on_floor("dash", runs ? std::vector<std::string>{"run", "dash"} : std::vector<std::string>{"dash"},
                       before + 2.5 * seconds + 1.5, speed);
    const int press = stage.steps(before);
    trial.inputs = {{0, around}, {press, {.move = kAhead, .sprint = true}}, {press + 1, around}};
    return path_gauge(stage, trial, field == Field::DashSpeed ? kFitResolution * speed : stage.step,
                      [=](const BodyPath& path) {
                          return figure_or(dash_figures(part_of(path, 1.5, INFINITY), Grain::Traced), field,
                                           Measurement::none("pressing sprint gave no burst of speed"));
                      });
}

Gauge climb_jump_gauge(const Stage& stage, Field field) {
    const double height = stage[Field::ClimbJumpHeight];
    const double seconds = stage[Field::ClimbJumpSeconds];
    require_room(seconds >= 4 * stage.step && height >= 0.4, "the climb jump is too short or too low to tell");
    const Trial trial = stage.climb_jump();
    const double from = trial.inputs.back().step * stage.step - kHangSeconds / 2;
    // An engine may round the jump to whole steps, and then it rises by up to one more.
    return path_gauge(
        stage, trial, (field == Field::ClimbJumpHeight ? height / seconds : 1) * stage.step, [=](const BodyPath& path) {
            return figure_or(climb_jump_figures(part_of(path, from, INFINITY), Grain::Traced), field,
                             Measurement::none("pressing jump on a wall gave no rise from one rest to another"));
        });
}

Gauge jump_gauge(const Stage& stage) {
    const double flight = 2 * std::sqrt(2 * stage[Field::JumpHeight] / stage[Field::Gravity]);
    Trial trial = stage.on_floor("jump", {"jump"}, 2 * kComeToRest + 2 * flight);
    trial.inputs = {{stage.steps(kComeToRest), {.jump = true}}};
    const double between_samples = stage[Field::Gravity] * stage.step * stage.step / 8;
    return path_gauge(
        stage, trial, kFitResolution * stage[Field::JumpHeight] + between_samples, [=](const BodyPath& whole) {
            const double seen =
                highest(part_of(whole, kComeToRest, INFINITY)) - part_of(whole, 0, kComeToRest).back().position.y;
            Measurement fitted =
                figure_or(jump_figures(part_of(whole, kComeToRest / 2, INFINITY)), Field::JumpHeight, {seen});
            // Many controllers fall faster than they rise. Then no one parabola fits, and the highest sample is nearer.
            if (*fitted.value < seen || *fitted.value > seen + 2 * between_samples) fitted.value = seen;
            return fitted;
        });
}

Gauge gravity_gauge(const Stage& stage) {
    const double gravity = stage[Field::Gravity];
    const double seconds = std::max(0.7, std::sqrt(6 / gravity));  // Short of any terminal speed, but 3 m or more.
    Trial trial = stage.on_floor("fall", {"fall"}, seconds);
    trial.start.y = std::ceil(gravity * seconds * seconds);
    require_room(trial.start.y <= 2000, "the trial would start over 2 km up");
    return path_gauge(stage, trial, kFitResolution * gravity, [](const BodyPath& path) {
        return figure_or(fall_figure(path), Field::Gravity,
                         Measurement::none("the body does not fall freely from where it starts"));
    });
}

Gauge drown_gauge(const Stage& stage) {
    const double stroke = stage[Field::SwimStrokeStamina];
    Trial trial = stage.afloat("drown", {"swim", "stamina", "drown"},
                               1 + 2 * (stage[Field::SwimStrokeSeconds] + stage[Field::DrownSeconds]));
    trial.start_stamina = stroke / 4;
    trial.inputs = {{0, {.move = kAhead}}};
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

std::optional<Gauge> motion_gauge(const Stage& stage, Field field) {
    if (field == Field::DashSpeed || field == Field::DashSeconds) return dash_gauge(stage, field);
    if (field == Field::ClimbJumpHeight || field == Field::ClimbJumpSeconds) return climb_jump_gauge(stage, field);
    if (field == Field::JumpHeight) return jump_gauge(stage);
    if (field == Field::Gravity) return gravity_gauge(stage);
    if (field == Field::DrownSeconds) return drown_gauge(stage);
    if (info(field).unit == "m/s") return speed_gauge(stage, field);
    return std::nullopt;
}

Gauge unclimbable_wall_gauge(const Stage& stage) {
    constexpr double kJitter = 0.05;  // Metres.
    Trial trial = stage.at_wall("unclimbableWall", {"climb"}, 2);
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
    const SteadyTrial whole = stage.steady(course.speed, kSpare * course.seconds);
    const double legs = std::ceil(kSpare * course.seconds / (whole.to - whole.from) - 1e-9);
    Trial trial = whole.trial;
    trial.id = fmt::format("{}/timedRun/{}/{}s", stage.body, info(course.speed).action, number_text(course.seconds, 3));
    const double rounding = 0.005 * course.seconds * course.seconds / course.metres;
    return path_gauge(stage, trial, stage.step + rounding, [=](const BodyPath& all) -> Measurement {
        const BodyPath path = part_of(all, whole.from, INFINITY);
        double covered = 0;
        for (size_t i = 1; i < path.size(); ++i) {
            const double stride = extent_of(path[i].position - path[i - 1].position, whole.direction);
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
