#include "locomotion/table/table_file.h"

#include <nlohmann/json.hpp>

#include "locomotion/table/typed_reading.h"

namespace framewise {
namespace {

Json cells_json(const Cells& cells) {
    std::map<std::string, Json> by_name;
    for (const auto& [field, cell] : cells) {
        Json& entry = by_name[name_of(field)];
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

Cell read_cell(const JsonView& entry) {
    if (!entry.is_object()) return {.value = entry.number_between(0, kMostFieldValue), .source = Source::Published};
    entry.allow_keys({"value", "uncertainty", "low", "high", "source"});
    Cell cell{.value = entry.at("value").number_between(0, kMostFieldValue), .source = Source::Published};
    if (const auto uncertainty = entry.find("uncertainty"))
        cell.uncertainty = uncertainty->number_between(0, kMostFieldValue);
    if (const auto low = entry.find("low")) cell.low = low->number();
    if (const auto high = entry.find("high")) cell.high = high->number();
    if (const auto source = entry.find("source"))
        cell.source = static_cast<Source>(source->choice("source", source_names()));
    return cell;
}

Cells read_cells(const JsonView& object, Topic topic) {
    Cells cells;
    for (const JsonView& entry : object.members()) {
        const Field field = table_field_named(entry.key(), entry.file().string());
        if (info(field).topic != topic) {
            entry.fail(topic == Topic::Stamina ? "this belongs under a body type" : "this belongs under \"stamina\"");
        }
        cells[field] = read_cell(entry);
    }
    return cells;
}

}  // namespace

Json table_json(const Table& table) {
    Json bodies = Json::object();
    for (const auto& [name, cells] : table.bodies) bodies[name] = cells_json(cells);
    return {{"format", kFormat}, {"bodies", bodies}, {"stamina", cells_json(table.stamina)}};
}

Table read_table(const Path& file) {
    const JsonView json = JsonView::read(file);
    json.require_format({"bodies", "stamina"});
    Table table;
    if (const auto bodies = json.find("bodies")) {
        for (const JsonView& body : bodies->members()) table.bodies[body.key()] = read_cells(body, Topic::Locomotion);
        if (table.bodies.size() > kMostBodies) bodies->fail("more than the limit of 200 body types");
    }
    if (const auto stamina = json.find("stamina")) table.stamina = read_cells(*stamina, Topic::Stamina);
    return table;
}

}  // namespace framewise
