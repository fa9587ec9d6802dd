#include "engine/protocol.h"

#include <array>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/text.h"

namespace framewise {
namespace {

/// No trial comes near it, and squares of it are still finite.
constexpr double kLargestSample = 1e9;

Json point_json(Vec3 point) {
    return {json_number(point.x), json_number(point.y), json_number(point.z)};
}

Json names_of(std::initializer_list<std::pair<const char*, bool>> buttons, const std::vector<std::string>& others) {
    Json names = others;
    for (const auto& [name, is_down] : buttons) {
        if (is_down) names.push_back(name);
    }
    return names;
}

Json trial_json(const Trial& trial) {
    Json boxes = Json::array();
    for (const auto& [center, size, pitch, climbable] : trial.boxes)
        boxes.push_back({{"center", point_json(center)},
                         {"size", point_json(size)},
                         {"pitch", json_number(pitch)},
                         {"climbable", climbable}});
    Json inputs = Json::array();
    for (const auto& [step, input] : trial.inputs) {
        const OtherButtons other = trial.other_buttons.contains(step) ? trial.other_buttons.at(step) : OtherButtons{};
        inputs.push_back(
            {{"step", step},
             {"move", {json_number(input.move.x), json_number(input.move.z)}},
             {"hold", names_of({{"walk", input.walk}, {"sprint", input.sprint}}, other.hold)},
             {"press", names_of({{"jump", input.jump}, {"plunge", input.plunge}, {"drop", input.drop}}, other.press)}});
    }
    return {{"id", trial.id},
            {"body", trial.body},
            {"needs", trial.needs},
            {"steps", trial.steps},
            {"world", {{"boxes", boxes}, {"waterLevel", json_number(trial.water_level)}}},
            {"start", point_json(trial.start)},
            {"startStamina", json_number(trial.start_stamina)},
            {"inputs", inputs}};
}

/// It has a locomotion trial's keys too, so that an adapter which knows only those can read it, and turn it down.
Json trial_json(const AttackTrial& trial) {
    const Trial standing{
        trial.id, trial.character, {"attack"}, trial.steps, {{.center = {0, -0.5, 0}, .size = {100, 1, 100}}}};
    Json json = trial_json(standing);
    json.update({{"character", trial.character}, {"attack", trial.attack}, {"target", nullptr}});
    if (trial.target != AttackTarget::None) json["target"] = trial.target == AttackTarget::Hit ? "hit" : "block";
    if (!trial.cancel.empty()) {
        json["needs"].push_back("cancel");
        json["cancel"] = trial.cancel;
    }
    for (const auto& [step, press] : trial.inputs)
        json["inputs"].push_back(
            {{"step", step}, {"move", {0, 0}}, {"hold", Json::array()}, {"press", Json::array({press})}});
    return json;
}

/// "climbJump", "climb jump" and "CLIMB_JUMP" are one state.
std::optional<MoveState> state_named(const std::string& name) {
    constexpr std::array kNames{"idle",   "walk",  "run",       "dash",  "sprint", "jump",     "fall", "glide",
                                "plunge", "climb", "climbjump", "slide", "swim",   "swimdash", "drown"};
    static_assert(kNames.size() == static_cast<size_t>(MoveState::Drown) + 1);
    const auto* const found = std::ranges::find(kNames, join(split(lower(name), " _-"), ""));
    return found == kNames.end() ? std::nullopt : std::optional(static_cast<MoveState>(found - kNames.begin()));
}

class TraceReader {
public:
    TraceReader(const JsonView& json, const std::string& id, int steps)
        : json_(json), id_(id), steps_(static_cast<size_t>(steps)) {
        json_.allow_keys({"id", "unsupported", "position", "stamina", "state", "busy", "clock", "contact", "stun"});
    }

    [[nodiscard]] AttackTrace read(const AttackTrial& /*kind*/) const {
        // An adapter that takes every trial for one of locomotion has not run this one.
        if (is_unsupported() || (json_.find("position") && !json_.find("busy"))) return {true};
        if (!json_.find("busy")) fail(R"(has no "busy", and is not "unsupported")");
        AttackTrace trace{false, flags("busy"), {}, flags("contact"), flags("stun")};
        for (const Json& seconds : samples("clock"))
            trace.clock.push_back(finite(seconds, "clock", trace.clock.size()));
        return trace;
    }

    [[nodiscard]] Trace read(const Trial& /*kind*/) const {
        Trace trace;
        if (is_unsupported()) return {true};
        if (!json_.find("position")) fail("has no \"position\", and is not \"unsupported\"");
        for (const Json& point : samples("position")) {
            const size_t step = trace.position.size();
            if (!point.is_array() || point.size() != 3)
                fail(fmt::format("has a position that is not [x, y, z] at step {}", step));
            trace.position.push_back({finite(point[0], "position", step), finite(point[1], "position", step),
                                      finite(point[2], "position", step)});
        }
        for (const Json& level : samples("stamina"))
            trace.stamina.push_back(finite(level, "stamina", trace.stamina.size()));
        for (const Json& name : samples("state"))
            trace.state.push_back(name.is_string() ? state_named(name.get<std::string>()) : std::nullopt);
        return trace;
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw Error(json_.file().generic_string(), fmt::format("the trace of {} {}", id_, cause));
    }

    [[nodiscard]] bool is_unsupported() const {
        const std::optional<JsonView> unsupported = json_.find("unsupported");
        return unsupported && unsupported->boolean();
    }

    [[nodiscard]] std::vector<bool> flags(const char* key) const {
        std::vector<bool> all;
        for (const Json& flag : samples(key)) {
            if (!flag.is_boolean() && flag != 0 && flag != 1)
                fail(fmt::format("has a {} that is not true or false at step {}: {}", key, all.size(),
                                 flag.dump().substr(0, 40)));
            all.push_back(flag.is_boolean() ? flag.get<bool>() : flag == 1);
        }
        return all;
    }

    [[nodiscard]] const Json& samples(const char* key) const {
        static const Json none = Json::array();
        const std::optional<JsonView> list = json_.find(key);
        if (!list) return none;
        if (!list->is_array()) fail(fmt::format("has a \"{}\" that is not a list", key));
        const size_t count = list->raw().size();
        const bool is_needed = std::string_view(key) == "position" || std::string_view(key) == "busy";
        if (count != steps_ && (count > 0 || is_needed))
            fail(fmt::format("is too {}: its \"{}\" has {} for {}, and needs one after each",
                             count < steps_ ? "short" : "long", key, counted(count, "sample"),
                             counted(steps_, "step")));
        return list->raw();
    }

    /// JavaScript writes NaN and Infinity as null.
    [[nodiscard]] double finite(const Json& value, const char* key, size_t step) const {
        if (!value.is_number() || !(std::abs(value.get<double>()) < kLargestSample))
            fail(fmt::format("has a {} that is not a finite number at step {}: {}", key, step,
                             value.dump().substr(0, 40)));
        return value.get<double>();
    }

    const JsonView& json_;
    const std::string& id_;
    size_t steps_;
};

/// Python, C# and GDScript write these words bare, which is not JSON. As null, they are reported with their trial.
std::string without_bare_non_numbers(std::string text) {
    for (const std::string_view word : {"-Infinity", "Infinity", "-nan", "NaN", "nan", "-inf", "inf"}) {
        for (size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
            const size_t before = at == 0 ? std::string::npos : text.find_last_not_of(" \t\r\n", at - 1);
            if (before != std::string::npos && (text[before] == '[' || text[before] == ','))
                text.replace(at, word.size(), "null");
        }
    }
    return text;
}

template <typename AnyTrial>
Json request_json(const std::vector<AnyTrial>& trials, double step_seconds) {
    Json list = Json::array();
    for (const AnyTrial& trial : trials) list.push_back(trial_json(trial));
    return {{"format", kFormat}, {"stepSeconds", step_seconds}, {"trials", list}};
}

template <typename AnyTrace, typename AnyTrial>
std::vector<AnyTrace> traces_in(const Path& file, const std::vector<AnyTrial>& trials) {
    const JsonView json = JsonView::parse(without_bare_non_numbers(read_bytes(file, kMostJsonBytes)), file);
    json.require_format({"traces"});
    std::map<std::string, JsonView> by_id;
    for (const JsonView& entry : json.at("traces").items()) {
        if (!by_id.emplace(entry.at("id").text(), entry).second)
            throw Error(file.generic_string(), fmt::format("there are two traces of {}", entry.at("id").text()));
    }
    std::vector<AnyTrace> traces;
    for (const AnyTrial& trial : trials) {
        const auto entry = by_id.find(trial.id);
        if (entry == by_id.end())
            throw Error(file.generic_string(),
                        fmt::format("the trace of {} is missing; answer \"unsupported\" to a trial that it cannot run",
                                    trial.id));
        traces.push_back(TraceReader(entry->second, trial.id, trial.steps).read(trial));
    }
    return traces;
}

}  // namespace

Json trials_json(const std::vector<Trial>& trials, double step_seconds) {
    return request_json(trials, step_seconds);
}

Json trials_json(const std::vector<AttackTrial>& trials, double step_seconds) {
    return request_json(trials, step_seconds);
}

std::vector<Trace> read_traces(const Path& file, const std::vector<Trial>& trials) {
    return traces_in<Trace>(file, trials);
}

std::vector<AttackTrace> read_traces(const Path& file, const std::vector<AttackTrial>& trials) {
    return traces_in<AttackTrace>(file, trials);
}

}  // namespace framewise
