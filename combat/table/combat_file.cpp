#include "combat/table/combat_file.h"

#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/keyed_json.h"

namespace framewise {
namespace {

schema::Type figure_type(std::string name, int least) {
    using namespace schema;
    const Type ticks = number(least, kMostMoveTicks);
    const Type cell = object({
        {"value", ticks, "In whole ticks.", required()},
        {"low", ticks.or_null(), "The least that it may be, where its source cannot tell one tick from the next."},
        {"high", ticks.or_null(), "The most."},
        {"source", choice("source", source_names()), "Where the value came from.", by_default("published")},
    });
    return either({cell, ticks}).or_null().defined_as(std::move(name));
}

schema::Type move_type() {
    std::vector<schema::Key> keys;
    for (const FieldSpec& field : move_fields()) {
        const bool is_signed = is_an_advantage(figure_of(field));
        keys.push_back({field.name, is_signed ? figure_type("advantage", -kMostMoveTicks) : figure_type("ticks", 0),
                        "It is " + field.meaning + "."});
    }
    keys.push_back({"cancelInto", schema::text(), "What the cancel trial presses; by default, the word cancel."});
    return schema::object(std::move(keys));
}

double whole_ticks(const KeyedJson& entry) {
    if (entry.number() != std::round(entry.number())) entry.fail("expected a whole number of ticks");
    return entry.number() + 0.0;
}

Cell read_figure(const KeyedJson& entry) {
    if (!entry.is_object()) return {.value = whole_ticks(entry), .source = Source::Published};
    Cell cell{.value = whole_ticks(entry.at("value")), .source = static_cast<Source>(entry.at("source").choice())};
    const auto end = [&](const char* key) { return entry.find(key) ? whole_ticks(entry.at(key)) : cell.value; };
    if (end("low") > cell.value || end("high") < cell.value)
        entry.fail("the value is not between its low and its high");
    if (end("low") == end("high")) return cell;
    cell.low = end("low");
    cell.high = end("high");
    return cell;
}

Json figures_json(const TableMove& move) {
    Json json = Json::object();
    for (const auto& [figure, cell] : move.figures) {
        Json& entry = json[field_of(figure).name];
        entry["value"] = json_number(cell.value);
        if (cell.low) entry.update({{"low", json_number(cell.low)}, {"high", json_number(cell.high)}});
        entry["source"] = name_of(cell.source);
    }
    if (!move.cancel_into.empty()) json["cancelInto"] = move.cancel_into;
    return json;
}

}  // namespace

const schema::Type& combat_table_type() {
    using namespace schema;
    static const Type type = document({
        {"gameFps", number(1, 1000), "The game's ticks a second, at which a check steps the engine.", by_default("60")},
        {"characters", map(map(move_type())), "Each character's moves, by name. A bare number is a published value.",
         required()},
    });
    return type;
}

Json combat_json(const CombatTable& table) {
    Json characters = Json::object();
    for (const auto& [name, move] : table.moves) characters[name.character][name.move] = figures_json(move);
    return {{"format", kFormat}, {"gameFps", json_number(table.game_fps)}, {"characters", characters}};
}

CombatTable read_combat_table(const Path& file) {
    const JsonView view = JsonView::read(file);
    if (view.find("bodies")) throw Error(file.generic_string(), "this is a locomotion table, and not a combat table");
    const KeyedJson json(view, combat_table_type());
    CombatTable table{json.at("gameFps").number()};
    for (const KeyedJson& character : json.at("characters").members()) {
        for (const KeyedJson& entry : character.members()) {
            if (entry.key().empty()) entry.fail("a move needs a name");
            TableMove& move = table.moves[{character.key(), entry.key()}];
            move.cancel_into = entry.text_or("cancelInto", "");
            for (const FieldSpec& field : move_fields()) {
                if (const auto figure = entry.find(field.name)) move.figures[figure_of(field)] = read_figure(*figure);
            }
        }
        if (table.moves.size() > kMostTableMoves)
            throw Error(file.generic_string(), fmt::format("more than the limit of {} moves", kMostTableMoves));
    }
    return table;
}

}  // namespace framewise
