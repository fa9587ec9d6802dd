#include "locomotion/table/table_file.h"

#include <nlohmann/json.hpp>

#include "core/text.h"
#include "locomotion/profile/profile_keys.h"
#include "locomotion/profile/typed_reading.h"
#include "measure/motion/actions.h"

namespace framewise {
namespace {

/// `least` is the least value that any field there can have.
schema::Type cells_type(std::string name, double least) {
    using namespace schema;
    const Type value = number(least, kMostFieldValue);
    const Type cell = object({
        {"value", value, "In the field's unit.", required()},
        {"uncertainty", number(0, kMostFieldValue).or_null(), "Half the width of its interval."},
        {"low", field_value_type().or_null(), "The lower end of a bracket."},
        {"high", field_value_type().or_null(), "The upper end of a bracket."},
        {"source", choice("source", source_names()), "Where the value came from.", by_default("published")},
    });
    return map(either({cell, value}).or_null()).defined_as(std::move(name));
}

schema::Type course_type() {
    using namespace schema;
    const Type amount = number(1e-3, kMostFieldValue);
    return object({
        {"body", text(), "Its body type.", required()},
        {"action", text(), "One of the profile's actions that has a steady speed.", required()},
        {"metres", amount, "The distance.", required()},
        {"seconds", amount, "The time that it took.", required()},
        {"uncertainty", number(0, kMostFieldValue), "Of the time, in seconds.", by_default("0")},
        {"from", text(), "The recording."},
    });
}

Json cells_json(const Cells& cells) {
    std::map<std::string, Json> by_name;
    for (const auto& [field, cell] : cells) {
        Json& entry = by_name[field.name];
        entry["value"] = json_number(cell.value);
        if (cell.uncertainty) entry["uncertainty"] = json_number(cell.uncertainty);
        if (cell.low || cell.high) {
            entry["low"] = json_number(cell.low);
            entry["high"] = json_number(cell.high);
        }
        entry["source"] = name_of(cell.source);
    }
    return by_name;
}

Cell read_cell(const KeyedJson& entry, const FieldSpec& field) {
    if (!entry.is_object()) return {.value = read_field_value(entry, field), .source = Source::Published};
    return {.value = read_field_value(entry.at("value"), field),
            .uncertainty = entry.find_number("uncertainty"),
            .source = static_cast<Source>(entry.at("source").choice()),
            .low = entry.find_number("low"),
            .high = entry.find_number("high")};
}

Cells read_cells(const KeyedJson& object, Topic topic, const Profile& profile) {
    Cells cells;
    for (const KeyedJson& entry : object.members()) {
        const FieldSpec& field = profile.field_named(entry.key(), entry.file().generic_string());
        if (field.topic != topic) {
            entry.fail(topic == Topic::Stamina ? "this belongs under a body type" : "this belongs under \"stamina\"");
        }
        if (!entry.is_null()) cells[field] = read_cell(entry, field);
    }
    return cells;
}

/// As the table spells it, or its course would be run on provisional values.
std::string body_named(const std::string& name, const Table& table) {
    if (table.bodies.contains(name)) return name;
    const auto body =
        std::ranges::find_if(table.bodies, [&](const auto& own) { return same_ignoring_case(own.first, trim(name)); });
    return body == table.bodies.end() ? name : body->first;
}

Course read_course(const KeyedJson& entry, const Table& table, const Profile& profile) {
    const std::vector<FilmedAction> actions = timed_actions(profile);
    return {body_named(entry.at("body").text(), table),
            actions[entry.at("action").choice("action", names_of(actions))].fields.front(),
            entry.at("metres").number(),
            entry.at("seconds").number(),
            entry.at("uncertainty").number(),
            entry.text_or("from", "")};
}

}  // namespace

const schema::Type& table_type() {
    using namespace schema;
    static const Type type = document({
        {"bodies", map(cells_type("cells", -kMostFieldValue)).at_most(kMostBodies, "body types"),
         "Each body type's values, by the profile's fields. A bare number is a published value."},
        {"stamina", cells_type("staminaCells", 0), "The values that all body types share."},
        {"courses", list(course_type()).at_most(kMostCourses, "courses"), "Timed runs, which a check replays."},
        {"rate", number(kLeastStepRate, kMostStepRate), "Steps a second of the engine that it was recorded from."},
        {"profile", either({profile_type(), text()}), "The profile that names its fields, or a built-in one's name."},
    });
    return type;
}

Json table_json(const Table& table) {
    Json bodies = Json::object();
    for (const auto& [name, cells] : table.bodies) bodies[name] = cells_json(cells);
    Json json{{"format", kFormat}, {"bodies", bodies}, {"stamina", cells_json(table.stamina)}};
    for (const auto& [body, speed, metres, seconds, uncertainty, from] : table.courses) {
        json["courses"].push_back({{"body", body},
                                   {"action", speed.action},
                                   {"metres", json_number(metres)},
                                   {"seconds", json_number(seconds)},
                                   {"uncertainty", json_number(uncertainty)},
                                   {"from", from}});
    }
    if (table.step_seconds) json["rate"] = json_number(1 / *table.step_seconds);
    if (!table.profile.empty()) json["profile"] = Json::parse(table.profile);
    return json;
}

StoredTable read_table(const Path& file, const std::string& given_profile) {
    const KeyedJson json(JsonView::read(file), table_type());
    const std::optional<KeyedJson> own = json.find("profile");
    const Profile profile = own && given_profile.empty() ? read_inline_profile(*own) : load_profile(given_profile, {});
    Table table;
    if (own) table.profile = json_line(own->raw());
    if (const auto rate = json.find("rate")) table.step_seconds = 1 / rate->number();
    for (const KeyedJson& body : json.members("bodies"))
        table.bodies[body.key()] = read_cells(body, Topic::Locomotion, profile);
    if (const auto stamina = json.find("stamina")) table.stamina = read_cells(*stamina, Topic::Stamina, profile);
    for (const KeyedJson& entry : json.items("courses")) table.courses.push_back(read_course(entry, table, profile));
    return {std::move(table), profile};
}

}  // namespace framewise
