#include "reference/pages/recording_script.h"

#include <array>
#include <cmath>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

/// A recording opens at rest, so that the start of the motion can be found.
constexpr double kRestSeconds = 2;
/// How long the last input lasts where the action gives no length: enough for a steady speed to be read.
constexpr double kLastInputSeconds = 4;

View step_view(double from, double to, const std::string& what) {
    return {{"seconds", number_text(from, 2) + " to " + number_text(to, 2)}, {"what", what}};
}

std::string place_of(const Action& action) {
    constexpr std::array kSettings{"Flat, open ground", "A high place with a long drop", "Deep water", "A tall wall",
                                   "A steep slope"};
    if (action.setting) return kSettings.at(static_cast<size_t>(*action.setting));
    if (action.boxes || action.water_level) return "A place like the world that the profile gives this action";
    return kSettings.at(static_cast<size_t>(action.start.y > 0 ? Setting::Air : Setting::Floor));
}

/// A trial's body faces -z.
std::string direction_of(Vec3 move) {
    constexpr double kLeastShare = 0.38;  // The sine of 22.5 degrees, which gives eight equal sectors.
    std::vector<std::string> words;
    if (std::abs(move.z) > kLeastShare * length(move)) words.emplace_back(move.z < 0 ? "forward" : "back");
    if (std::abs(move.x) > kLeastShare * length(move)) words.emplace_back(move.x < 0 ? "left" : "right");
    return join(words, " and ");
}

std::string instruction_for(const ScriptInput& input) {
    std::vector<std::string> sentences;
    if (length(input.move) > 0) sentences.push_back("Move " + direction_of(input.move) + ".");
    if (!input.hold.empty()) sentences.push_back("Hold " + join(input.hold, " and ") + ".");
    if (!input.press.empty()) sentences.push_back("Press " + join(input.press, " and ") + " once.");
    return sentences.empty() ? "Let go of everything." : join(sentences, " ");
}

std::vector<View> steps_from_inputs(const Action& action) {
    const std::vector<ScriptInput>& inputs = action.inputs;
    const double first = inputs.empty() ? 0 : inputs.front().at;
    const double end = action.seconds.value_or((inputs.empty() ? 0 : inputs.back().at) + kLastInputSeconds);
    const auto on_film = [&](double at) { return kRestSeconds + at - first; };
    std::vector<View> steps;
    steps.push_back(step_view(0, kRestSeconds, "Stand still."));
    if (inputs.empty()) {
        const std::string lead_in = action.after.empty() ? "" : ", coming to it from the " + action.after;
        steps.push_back(step_view(kRestSeconds, on_film(end), fmt::format("Do the {}{}.", action.name, lead_in)));
    }
    for (size_t i = 0; i < inputs.size(); ++i) {
        const double until = i + 1 < inputs.size() ? inputs[i + 1].at : end;
        steps.push_back(step_view(on_film(inputs[i].at), on_film(until), instruction_for(inputs[i])));
    }
    return steps;
}

}  // namespace

View recording_script_view(const Action& action) {
    if (!action.recording) {
        return {{"title", action.name},
                {"where", place_of(action) + ", with landmarks in the picture."},
                {"steps", steps_from_inputs(action)}};
    }
    const RecordingScript& script = *action.recording;
    std::vector<View> steps;
    for (size_t i = 0; i < script.steps.size(); ++i)
        steps.push_back({{"seconds", script.seconds_of(i)}, {"what", script.steps[i].what}});
    return {{"title", script.title}, {"where", script.where}, {"steps", steps}};
}

}  // namespace framewise
