#include "locomotion/profile/profile_actions.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"

namespace framewise {
namespace {

std::vector<std::string> read_words(const KeyedJson& list) {
    std::vector<std::string> words;
    for (const KeyedJson& word : list.items()) words.push_back(word.text());
    return words;
}

Vec3 read_point(const KeyedJson& json) {
    const std::vector<KeyedJson> parts = json.items();
    return {parts[0].number(), parts[1].number(), parts[2].number()};
}

Vec3 read_move(const KeyedJson& json) {
    const std::vector<KeyedJson> parts = json.items();
    const Vec3 move{parts[0].number(), 0, parts[1].number()};
    return length(move) > 1 ? move / length(move) : move;
}

std::vector<ScriptInput> read_inputs(const KeyedJson& list) {
    std::vector<ScriptInput> inputs;
    for (const KeyedJson& entry : list.items()) {
        const bool lets_go = !entry.find("move") && !entry.find("hold") && !entry.find("press");
        ScriptInput input = inputs.empty() || lets_go ? ScriptInput{} : inputs.back();
        input.at = entry.at("at").number();
        if (!inputs.empty() && input.at < inputs.back().at) entry.fail("inputs go in the order of their times");
        if (const auto move = entry.find("move")) input.move = read_move(*move);
        if (const auto hold = entry.find("hold")) input.hold = read_words(*hold);
        input.press = entry.find("press") ? read_words(entry.at("press")) : std::vector<std::string>{};
        inputs.push_back(std::move(input));
    }
    return inputs;
}

void read_world(const KeyedJson& world, Action& action) {
    if (const auto level = world.find("waterLevel")) action.water_level = level->number();
    const std::optional<KeyedJson> boxes = world.find("boxes");
    if (!boxes) return;
    action.boxes.emplace();
    for (const KeyedJson& entry : boxes->items()) {
        action.boxes->push_back({read_point(entry.at("center")), read_point(entry.at("size")),
                                 entry.at("pitch").number(), entry.at("climbable").boolean()});
    }
}

RecordingScript read_recording(const KeyedJson& json, const std::string& action) {
    RecordingScript script{json.text_or("title", action), json.at("where").text(), {}};
    for (const KeyedJson& step : json.at("steps").items()) {
        script.steps.push_back({step.at("until").integer_from(script.steps.empty() ? 1 : script.steps.back().until),
                                step.at("do").text()});
    }
    return script;
}

Json point_list(Vec3 point) {
    return {point.x, point.y, point.z};
}

}  // namespace

void read_action(const KeyedJson& entry, Action& action) {
    // A script with a length or a world of its own is played as it is written.
    if (entry.find("seconds") || entry.find("world") || entry.find("start")) {
        if (entry.find("setting"))
            entry.fail(R"(a "setting" lays the trial out by itself, so it takes no "seconds", "world" or "start")");
        action.setting.reset();
    }
    if (const auto setting = entry.find("setting")) {
        action = {.name = action.name,
                  .needs = action.needs,
                  .inputs = action.inputs,
                  .after = action.after,
                  .recording = action.recording};
        action.setting = static_cast<Setting>(setting->choice());
    }
    if (const auto seconds = entry.find("seconds")) action.seconds = seconds->number();
    if (const auto inputs = entry.find("inputs")) action.inputs = read_inputs(*inputs);
    if (const auto world = entry.find("world")) read_world(*world, action);
    if (const auto start = entry.find("start")) action.start = read_point(*start);
    if (const auto needs = entry.find("needs")) action.needs = read_words(*needs);
    if (const auto recording = entry.find("recording")) action.recording = read_recording(*recording, action.name);
    action.after = entry.text_or("after", action.after);
    if (action.seconds && !action.inputs.empty() && action.inputs.back().at >= *action.seconds)
        entry.fail(
            fmt::format("its last input, at {} s, comes after its end", number_text(action.inputs.back().at, 3)));
}

Json action_json(const Action& action) {
    Json json{{"needs", action.needs}};
    if (action.setting) json["setting"] = setting_names().at(static_cast<size_t>(*action.setting));
    if (action.seconds) json["seconds"] = *action.seconds;
    if (!action.after.empty()) json["after"] = action.after;
    if (action.start != Vec3{}) json["start"] = point_list(action.start);
    if (action.water_level) json["world"]["waterLevel"] = *action.water_level;
    if (action.boxes) json["world"]["boxes"] = Json::array();
    for (const auto& [center, size, pitch, climbable] : action.boxes.value_or(std::vector<ScriptBox>{}))
        json["world"]["boxes"].push_back(
            {{"center", point_list(center)}, {"size", point_list(size)}, {"pitch", pitch}, {"climbable", climbable}});
    for (const auto& [at, move, hold, press] : action.inputs)
        json["inputs"].push_back({{"at", at}, {"move", {move.x, move.z}}, {"hold", hold}, {"press", press}});
    return json;
}

}  // namespace framewise
