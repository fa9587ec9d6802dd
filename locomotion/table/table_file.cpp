#include "locomotion/table/table_file.h"

#include <nlohmann/json.hpp>

#include "core/text.h"
#include "locomotion/profile/typed_reading.h"
#include "measure/motion/actions.h"

namespace framewise {
namespace {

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

Cell read_cell(const JsonView& entry, const FieldSpec& field) {
    if (!entry.is_object()) return {.value = read_field_value(entry, field), .source = Source::Published};
    entry.allow_keys({"value", "uncertainty", "low", "high", "source"});
    Cell cell{.value = read_field_value(entry.at("value"), field), .source = Source::Published};
    if (const auto uncertainty = entry.find("uncertainty"))
        cell.uncertainty = uncertainty->number_between(0, kMostFieldValue);
    if (const auto low = entry.find("low")) cell.low = low->number_between(-kMostFieldValue, kMostFieldValue);
    if (const auto high = entry.find("high")) cell.high = high->number_between(-kMostFieldValue, kMostFieldValue);
    if (const auto source = entry.find("source"))
        cell.source = static_cast<Source>(source->choice("source", source_names()));
    return cell;
}

Cells read_cells(const JsonView& object, Topic topic, const Profile& profile) {
    Cells cells;
    for (const JsonView& entry : object.members()) {
        const FieldSpec& field = profile.field_named(entry.key(), entry.file().string());
        if (field.topic != topic) {
            entry.fail(topic == Topic::Stamina ? "this belongs under a body type" : "this belongs under \"stamina\"");
        }
        if (!entry.raw().is_null()) cells[field] = read_cell(entry, field);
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

Course read_course(const JsonView& entry, const Table& table, const Profile& profile) {
    entry.allow_keys({"body", "action", "metres", "seconds", "uncertainty", "from"});
    const std::vector<FilmedAction> actions = timed_actions(profile);
    const auto amount = [&](const char* key, double least) {
        return entry.at(key).number_between(least, kMostFieldValue);
    };
    return {body_named(entry.at("body").text(), table),
            actions[entry.at("action").choice("action", names_of(actions))].fields.front(),
            amount("metres", 1e-3),
            amount("seconds", 1e-3),
            entry.find("uncertainty") ? amount("uncertainty", 0) : 0,
            entry.text_or("from", "")};
}

}  // namespace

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
    const JsonView json = JsonView::read(file);
    json.require_format({"bodies", "stamina", "courses", "rate", "profile"});
    const std::optional<JsonView> own = json.find("profile");
    const Profile profile = own && given_profile.empty() ? read_inline_profile(*own) : load_profile(given_profile, {});
    Table table;
    if (own) table.profile = json_line(own->raw());
    if (const auto rate = json.find("rate"))
        table.step_seconds = 1 / rate->number_between(kLeastStepRate, kMostStepRate);
    if (const auto bodies = json.find("bodies")) {
        const std::vector<JsonView> entries = bodies->members();
        if (entries.size() > kMostBodies) bodies->fail("more than the limit of 200 body types");
        for (const JsonView& body : entries) table.bodies[body.key()] = read_cells(body, Topic::Locomotion, profile);
    }
    if (const auto stamina = json.find("stamina")) table.stamina = read_cells(*stamina, Topic::Stamina, profile);
    if (const auto courses = json.find("courses"); courses && courses->raw().size() > kMostCourses)
        courses->fail("more than the limit of 1,000 courses");
    for (const JsonView& entry : json.items("courses")) table.courses.push_back(read_course(entry, table, profile));
    return {std::move(table), profile};
}

}  // namespace framewise
