#include "locomotion/profile/profile_actions.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"

namespace framewise {
namespace {

constexpr double kMostScriptSeconds = 120;
constexpr double kMostMetres = 10'000;
constexpr size_t kMostScriptItems = 1000;

std::vector<JsonView> bounded_items(const JsonView& list) {
    if (list.is_array() && list.raw().size() > kMostScriptItems)
        list.fail(fmt::format("more than the limit of {} items", kMostScriptItems));
    return list.items();
}

/// One word may stand without its list.
std::vector<std::string> read_words(const JsonView& list) {
    std::vector<std::string> words;
    for (const JsonView& word : list.is_text() ? std::vector{list} : bounded_items(list)) words.push_back(word.text());
    return words;
}

Vec3 read_point(const JsonView& json, double least) {
    const std::vector<JsonView> parts = json.items();
    if (parts.size() != 3) json.fail("expected [x, y, z]");
    return {parts[0].number_between(least, kMostMetres), parts[1].number_between(least, kMostMetres),
            parts[2].number_between(least, kMostMetres)};
}

Vec3 read_move(const JsonView& json) {
    const std::vector<JsonView> parts = json.items();
    if (parts.size() != 2) json.fail("expected [x, z]");
    const Vec3 move{parts[0].number_between(-1, 1), 0, parts[1].number_between(-1, 1)};
    return length(move) > 1 ? move / length(move) : move;
}

std::vector<ScriptInput> read_inputs(const JsonView& list) {
    std::vector<ScriptInput> inputs;
    for (const JsonView& entry : bounded_items(list)) {
        entry.allow_keys({"at", "move", "hold", "press"});
        const bool lets_go = !entry.find("move") && !entry.find("hold") && !entry.find("press");
        ScriptInput input = inputs.empty() || lets_go ? ScriptInput{} : inputs.back();
        input.at = entry.at("at").number_between(0, kMostScriptSeconds);
        if (!inputs.empty() && input.at < inputs.back().at) entry.fail("inputs go in the order of their times");
        if (const auto move = entry.find("move")) input.move = read_move(*move);
        if (const auto hold = entry.find("hold")) input.hold = read_words(*hold);
        input.press = entry.find("press") ? read_words(entry.at("press")) : std::vector<std::string>{};
        inputs.push_back(std::move(input));
    }
    return inputs;
}

void read_world(const JsonView& world, Action& action) {
    world.allow_keys({"boxes", "waterLevel"});
    if (const auto level = world.find("waterLevel"))
        action.water_level = level->number_between(-kMostMetres, kMostMetres);
    const std::optional<JsonView> boxes = world.find("boxes");
    if (!boxes) return;
    action.boxes.emplace();
    for (const JsonView& entry : bounded_items(*boxes)) {
        constexpr double kThinnest = 1e-3;
        entry.allow_keys({"center", "size", "pitch", "climbable"});
        action.boxes->push_back({read_point(entry.at("center"), -kMostMetres), read_point(entry.at("size"), kThinnest),
                                 entry.find("pitch") ? entry.at("pitch").number_between(-4, 4) : 0,
                                 entry.find("climbable") && entry.at("climbable").boolean()});
    }
}

RecordingScript read_recording(const JsonView& json, const std::string& action) {
    json.allow_keys({"title", "where", "steps"});
    RecordingScript script{
        json.text_or("title", action), json.text_or("where", "Anywhere with landmarks in the picture."), {}};
    for (const JsonView& step : bounded_items(json.at("steps"))) {
        step.allow_keys({"until", "do"});
        script.steps.push_back({step.at("until").integer_from(script.steps.empty() ? 1 : script.steps.back().until),
                                step.at("do").text()});
    }
    return script;
}

Json point_list(Vec3 point) {
    return {point.x, point.y, point.z};
}

}  // namespace

void read_action(const JsonView& entry, Action& action) {
    entry.allow_keys({"seconds", "inputs", "world", "start", "needs", "setting", "after", "recording"});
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
        action.setting = static_cast<Setting>(setting->choice("setting", setting_names()));
    }
    constexpr double kShortest = 0.1;
    if (const auto seconds = entry.find("seconds"))
        action.seconds = seconds->number_between(kShortest, kMostScriptSeconds);
    if (const auto inputs = entry.find("inputs")) action.inputs = read_inputs(*inputs);
    if (const auto world = entry.find("world")) read_world(*world, action);
    if (const auto start = entry.find("start")) action.start = read_point(*start, -kMostMetres);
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
