#include "locomotion/check/stage.h"

#include <algorithm>
#include <numbers>
#include <utility>

namespace framewise {
namespace {

using enum FigureKind;

/// Seconds given to an engine to reach a speed.
constexpr double kSettle = 2;
constexpr double kLongestTrial = 600;
constexpr double kLongestRun = 2000;  // Metres. Single-precision engines lose their footing on a wider floor.
constexpr double kObstacleWidth = 20;

/// The burst that an action opens with, as a sprint may with a dash; null if it has none.
const Action* opening_burst(const Stage& stage, const Action& action) {
    const Action* before = stage.before(action);
    return stage.of(before, BurstSeconds, -1) >= 0 ? before : nullptr;
}

/// Seconds for which a full meter pays for an action, less a fifth for an engine that spends it too fast.
double stamina_lasts(const Stage& stage, const Action& action) {
    const double stroke = stage.of(&action, StrokeCost, -1);
    double at_once = stage.of(&action, Cost) + stage.of(opening_burst(stage, action), Cost);
    double per_second = stage.of(&action, CostPerSecond, -1);
    if (stroke >= 0) {
        at_once += stroke;
        per_second = stroke / std::max(stage.of(&action, StrokeSeconds, 1), stage.step);
    }
    return per_second < 0 ? INFINITY : 0.8 * (stage.any(MeterMax) - at_once) / std::max(per_second, 1e-9);
}

/// Far enough above the floor to go on at that rate of descent, with a third to spare.
Trial from_the_air(const Stage& stage, const Action& action, double seconds) {
    const double level_speed = stage.of(&action, Speed);
    // What glides may sink faster while it opens.
    const double sink =
        (stage.of(&action, Speed, -1) >= 0 ? 2 : 1) * stage.of(&action, FallSpeed, info(FallSpeed).typical);
    Trial trial = stage.on_floor(action.name, action.needs, seconds, level_speed);
    trial.start.y = std::ceil(stage.any(OpeningHeight) + stage.gravity() + 1.5 * sink * seconds);
    require_room(trial.start.y <= kLongestRun, "the trial would start over 2 km up");
    return trial;
}

Trial on_a_steep_face(const Stage& stage, const Action& action, double seconds) {
    constexpr double kSheer = std::numbers::pi / 2;
    const double limit = stage.any(SlopeLimit);
    require_room(limit < kSheer - 0.1, "no slope is too steep to stand on");
    const double angle = std::min(limit + 0.25, (limit + kSheer) / 2);
    const double speed = stage.of(&action, SlopeSpeed, info(SlopeSpeed).typical);
    const double along = 10 + 2 * speed * seconds;
    Trial trial = stage.on_floor(action.name, action.needs, seconds, 2 * speed);
    trial.boxes.push_back(stage.ramp(angle, along + 10));
    const double clearance = stage.any(CapsuleRadius) * (1 / std::cos(angle) - 1) + 0.05;
    trial.start = {0, along * std::sin(angle) + clearance, -stage.run_up() - along * std::cos(angle)};
    return trial;
}

/// The greatest expected value of a figure, among the actions in a setting or in any.
double greatest(const Stage& stage, FigureKind figure, std::optional<Setting> setting = {}) {
    double most = 0;
    for (const FieldSpec& field : stage.profile->fields) {
        if (field.figure == figure && (!setting || stage.action_of(field).setting == setting))
            most = std::max(most, stage[field]);
    }
    return most;
}

/// Takes the word out of the list, and tells whether it was there.
bool take_word(std::vector<std::string>& words, const char* word) {
    return std::erase(words, word) > 0;
}

}  // namespace

void require_room(bool holds, const char* obstacle) {
    if (!holds) throw NoRoom(obstacle);
}

void add_input(Trial& trial, int step, const ScriptInput& input) {
    OtherButtons other{input.hold, input.press};
    const ControllerInput known{input.move,
                                take_word(other.hold, "walk"),
                                take_word(other.hold, "sprint"),
                                take_word(other.press, "jump"),
                                take_word(other.press, "plunge"),
                                take_word(other.press, "drop")};
    // Two that round to one step would hide the earlier one's press.
    if (!trial.inputs.empty()) step = std::max(step, trial.inputs.back().step + 1);
    trial.inputs.push_back({step, known});
    if (!other.hold.empty() || !other.press.empty()) trial.other_buttons[step] = std::move(other);
}

ScriptInput first_input(const Action& action) {
    return action.inputs.empty() ? ScriptInput{} : action.inputs.front();
}

double Stage::operator[](const FieldSpec& field) const {
    const auto value = expected.find(field.name);
    return value == expected.end() ? info(field.figure).typical : value->second;
}

double Stage::any(FigureKind figure, std::optional<double> otherwise) const {
    const auto field = std::ranges::find(profile->fields, figure, &FieldSpec::figure);
    const bool is_known = field != profile->fields.end() && expected.contains(field->name);
    return is_known ? (*this)[*field] : otherwise.value_or(info(figure).typical);
}

double Stage::of(const Action* action, FigureKind figure, double otherwise) const {
    for (const FieldSpec& field : profile->fields) {
        const bool is_it = field.figure == figure || (figure == Speed && field.figure == FootSpeed);
        if (is_it && action != nullptr && field.action == action->name) return (*this)[field];
    }
    return otherwise;
}

const Action* Stage::approach_to(const Action& action) const {
    const Action* gait = before(action);
    // Actions may name each other in a circle.
    for (size_t tried = 0; gait != nullptr && tried < profile->actions.size(); ++tried, gait = before(*gait)) {
        if (gait->setting.value_or(Setting::Floor) == Setting::Floor && first_input(*gait).move != Vec3{}) return gait;
    }
    return nullptr;
}

double Stage::approach_speed(const Action& action) const {
    return of(approach_to(action), Speed, info(Speed).typical);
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
    Trial trial = on_floor(name, std::move(needs), seconds, greatest(*this, Speed, Setting::Water));
    const double depth = any(WadeDepth);
    trial.water_level = std::ceil(3 * depth + any(CapsuleHeight));
    trial.start.y = *trial.water_level - 1.2 * depth - 0.1;
    return trial;
}

Trial Stage::running(const std::string& name, const Action& action, double metres) const {
    const double speed = approach_speed(action);
    require_room(speed > 0, "the body cannot run up to it");
    const Action* gait = approach_to(action);
    // A gait that takes time to reach its speed loses no more than that time.
    Trial trial = on_floor(name, action.needs, 1 + of(gait, SecondsToSpeed) + 2 * (run_up() + metres) / speed, speed);
    add_input(trial, 0,
              {.move = kAhead, .hold = gait == nullptr ? std::vector<std::string>{} : first_input(*gait).hold});
    return trial;
}

Trial Stage::at_wall(const std::string& name, const Action& action, double seconds) const {
    require_room(any(LeastStamina, 0) <= any(MeterMax), "the meter never holds enough to start a climb");
    Trial trial = running(name, action, 0);
    trial.steps += steps(seconds);
    const double height =
        20 + 2 * (greatest(*this, RisePerSecond) * trial.steps * step + greatest(*this, Rise, Setting::Wall));
    trial.boxes.push_back(block(0, std::ceil(height), 4));
    trial.boxes.back().climbable = true;
    return trial;
}

Trial Stage::from_a_hang(const Action& action) const {
    Trial trial = at_wall(action.name, action, 0.5);
    require_room(of(&action, Cost) + of(before(action), CostPerSecond) * trial.steps * step < any(MeterMax),
                 "it costs more stamina than the meter holds");
    add_input(trial, trial.steps, {});
    add_input(trial, trial.steps + steps(kHangSeconds), first_input(action));
    trial.steps += steps(2 * of(&action, Seconds, info(Seconds).typical) + 2 * kHangSeconds);
    return trial;
}

SteadyTrial Stage::steady(const Action& action, double seconds) const {
    const double lasts = stamina_lasts(*this, action);
    const double settle = std::min(kSettle, 0.55 * lasts);
    const double from = settle + of(opening_burst(*this, action), BurstSeconds);
    const double to = from + std::min(seconds, lasts - settle);
    require_room(to - from >= std::min(seconds, 0.25), "the stamina does not last until the speed is steady");
    const Setting setting = action.setting.value_or(Setting::Floor);
    if (setting == Setting::Wall) {
        Trial trial = at_wall(action.name, action, to - 1);
        const double run_seconds = trial.steps * step - to;
        return {std::move(trial), from + run_seconds, to + run_seconds};
    }
    Trial trial;
    if (setting == Setting::Slope) {
        trial = on_a_steep_face(*this, action, to);
    } else if (setting == Setting::Air) {
        trial = from_the_air(*this, action, to);
    } else if (setting == Setting::Water) {
        trial = afloat(action.name, action.needs, to);
    } else {
        trial = on_floor(action.name, action.needs, to, std::max(of(&action, Speed), greatest(*this, BurstSpeed)));
    }
    // A script that lets go is cut there, so that the action goes on for as long as it is needed.
    const double first_at = action.setting ? 0 : first_input(action).at;
    for (const ScriptInput& input : action.inputs) {
        if (input.move == Vec3{} && input.hold.empty() && input.press.empty()) break;
        add_input(trial, steps(input.at - first_at), input);
    }
    return {std::move(trial), from, to};
}

ScriptedTrial Stage::scripted(const Action& action, double lead_seconds, bool lets_go) const {
    constexpr double kUsualTail = 4;  // Seconds after the last input, for an action that states no length.
    constexpr double kFastest = 15;   // m/s. The floor has room for twice this, whatever the table expects.
    std::vector<ScriptInput> inputs = action.inputs;
    double seconds = action.seconds.value_or((inputs.empty() ? 0 : inputs.back().at) + kUsualTail);
    const auto find_release = [&] {
        const auto moving = std::ranges::find_if(inputs, [](const ScriptInput& input) { return input.move != Vec3{}; });
        return std::find_if(moving, inputs.end(), [](const ScriptInput& input) { return input.move == Vec3{}; });
    };
    const bool adds_a_stop = lets_go && find_release() == inputs.end();
    if (adds_a_stop) inputs.push_back({.at = std::exchange(seconds, seconds + kUsualTail)});

    ScriptedTrial plan{
        on_floor(action.name + (adds_a_stop ? "/stop" : ""), action.needs, lead_seconds + seconds, kFastest), {}};
    Trial& trial = plan.trial;
    if (action.boxes) trial.boxes.clear();
    for (const auto& [center, size, pitch, climbable] : action.boxes.value_or(std::vector<ScriptBox>{}))
        trial.boxes.push_back({center, size, pitch, climbable});
    trial.water_level = action.water_level;
    trial.start = action.start;
    for (auto input = inputs.begin(); input != inputs.end(); ++input) {
        add_input(trial, steps(lead_seconds + input->at), *input);
        if (input == find_release()) plan.context.release_seconds = trial.inputs.back().step * step;
    }
    plan.context.input_seconds = trial.inputs.empty() ? 0 : trial.inputs.front().step * step;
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

BodyPath Stage::path_of(const Trial& trial, const Trace& trace) const {
    BodyPath path{{0, trial.start}};
    for (const Vec3& position : trace.position) path.push_back({static_cast<double>(path.size()) * step, position});
    return path;
}

BodyLimits Stage::limits() const {
    constexpr double kNoSpeed = 0.05;  // m/s.
    const auto has_a_zero = [&](std::initializer_list<FigureKind> speeds) {
        return std::ranges::any_of(profile->fields, [&](const FieldSpec& field) {
            return std::ranges::count(speeds, field.figure) > 0 && (*this)[field] < kNoSpeed;
        });
    };
    return {.capsule = {any(CapsuleHeight), any(CapsuleRadius)},
            .step_height = any(StepHeight),
            .top_speed = std::max(greatest(*this, Speed), greatest(*this, BurstSpeed)),
            .gravity = gravity(),
            .dash_seconds = std::max(greatest(*this, BurstSeconds), 2 * greatest(*this, SecondsToStop)),
            .may_stand_still = has_a_zero({Speed, BurstSpeed, RisePerSecond}),
            .may_hover = has_a_zero({FallSpeed})};
}

}  // namespace framewise
