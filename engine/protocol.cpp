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
    TraceReader(const JsonView& json, const Trial& trial) : json_(json), trial_(trial) {}

    [[nodiscard]] Trace read() const {
        json_.allow_keys({"id", "unsupported", "position", "stamina", "state"});
        Trace trace;
        if (const auto unsupported = json_.find("unsupported"); unsupported && unsupported->boolean()) return {true};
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
        throw Error(json_.file().string(), fmt::format("the trace of {} {}", trial_.id, cause));
    }

    [[nodiscard]] const Json& samples(const char* key) const {
        static const Json none = Json::array();
        const std::optional<JsonView> list = json_.find(key);
        if (!list) return none;
        if (!list->is_array()) fail(fmt::format("has a \"{}\" that is not a list", key));
        const size_t count = list->raw().size();
        const auto steps = static_cast<size_t>(trial_.steps);
        if (count != steps && (count > 0 || std::string_view(key) == "position"))
            fail(fmt::format("is too {}: its \"{}\" has {} for {}, and needs one after each",
                             count < steps ? "short" : "long", key, counted(count, "sample"), counted(steps, "step")));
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
    const Trial& trial_;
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

}  // namespace

Json trials_json(const std::vector<Trial>& trials, double step_seconds) {
    Json list = Json::array();
    for (const Trial& trial : trials) list.push_back(trial_json(trial));
    return {{"format", kFormat}, {"stepSeconds", step_seconds}, {"trials", list}};
}

std::vector<Trace> read_traces(const Path& file, const std::vector<Trial>& trials) {
    const JsonView json = JsonView::parse(without_bare_non_numbers(read_bytes(file, kMostJsonBytes)), file);
    json.require_format({"traces"});
    std::map<std::string, JsonView> by_id;
    for (const JsonView& entry : json.at("traces").items()) {
        if (!by_id.emplace(entry.at("id").text(), entry).second)
            throw Error(file.string(), fmt::format("there are two traces of {}", entry.at("id").text()));
    }
    std::vector<Trace> traces;
    for (const Trial& trial : trials) {
        const auto entry = by_id.find(trial.id);
        if (entry == by_id.end())
            throw Error(file.string(),
                        fmt::format("the trace of {} is missing; answer \"unsupported\" to a trial that it cannot run",
                                    trial.id));
        traces.push_back(TraceReader(entry->second, trial).read());
    }
    return traces;
}

}  // namespace framewise
