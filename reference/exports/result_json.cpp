#include "reference/exports/result_json.h"

#include <nlohmann/json.hpp>

#include "reference/history/history_file.h"

namespace framewise {
namespace {

Json owned_json(const FieldSpec& field, const std::string& owner) {
    const bool is_body = field.topic == Topic::Locomotion && !owner.empty();
    Json json{{"field", field.name}, {"body", is_body ? Json(owner) : Json()}};
    if (!field.is_in_the_table()) json[field.is_of_a_move() ? "move" : "recording"] = owner;
    return json;
}

Json reading_json(const Reading& reading, Standing standing) {
    const Estimate& estimate = reading.estimate;
    Json json = owned_json(reading.field, reading.owner);
    json.update({{"value", json_number(estimate.value)},
                 {"uncertainty", json_number(estimate.uncertainty())},
                 {"low", json_number(estimate.low)},
                 {"high", json_number(estimate.high)},
                 {"unit", reading.field.unit()},
                 {"source", name_of(reading.origin.source)},
                 {"method", reading.origin.method},
                 {"evidence", reading.evidence},
                 {"inputs", inputs_json(reading.origin.inputs)},
                 {"adopted", standing.adopted},
                 {"agrees", standing.agrees}});
    return json;
}

Json findings_json(const Findings& findings, const std::vector<Standing>& standings) {
    Json json{{"readings", Json::array()}, {"estimates", Json::array()}, {"gaps", Json::array()}};
    for (size_t i = 0; i < findings.readings.size(); ++i) {
        const Reading& reading = findings.readings[i];
        json[reading.cross_check_only ? "estimates" : "readings"].push_back(reading_json(reading, standings[i]));
    }
    for (const Gap& gap : findings.gaps) {
        Json entry = owned_json(gap.field, gap.owner);
        entry.update({{"why", gap.why}, {"inputs", inputs_json(gap.origin.inputs)}});
        json["gaps"].push_back(entry);
    }
    return json;
}

/// `entry` has the keys that say whose it is.
template <typename Change>
void add_change(const Change& change, Json entry, Json& json) {
    const auto value = [](const std::optional<Cell>& cell) { return cell ? json_number(cell->value) : Json(); };
    const auto source = [](const std::optional<Cell>& cell) { return cell ? Json(name_of(cell->source)) : Json(); };
    const bool has_both = change.before && change.after;
    const char* const one_sided = change.after ? "added" : "removed";
    entry.update({{"change", has_both ? "changed" : one_sided},
                  {"old", value(change.before)},
                  {"new", value(change.after)},
                  {"difference", has_both ? json_number(change.after->value - change.before->value) : Json()},
                  {"oldSource", source(change.before)},
                  {"newSource", source(change.after)}});
    json[change.has_moved() ? "changes" : "restated"].push_back(entry);
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

}  // namespace

Json readings_json(const Findings& findings, const RankedTable& ranked, const RankedMoves& moves) {
    Json json{{"format", kFormat}};
    json.update(findings_json(findings, ranked.standings));
    json["disagreements"] = ranked.disagreements;
    json["moves"] = findings_json(moves.findings, moves.standings);
    return json;
}

Json checks_json(const std::vector<Check>& checks) {
    Json list = Json::array();
    for (const Check& check : checks) {
        list.push_back({{"body", text_or_null(check.body)},
                        {"field", check.field},
                        {"expected", json_number(check.expected.value)},
                        {"measured", json_number(check.measured, 4)},
                        {"tolerance", json_number(check.tolerance, 4)},
                        {"verdict", name_of(check.verdict)},
                        {"source", name_of(check.expected.source)},
                        {"why", text_or_null(check.why)},
                        {"provisional", check.expected.source == Source::Provisional},
                        {"unit", check.unit},
                        {"trial", text_or_null(check.trial)}});
        if (!check.course.empty()) list.back()["course"] = check.course;
        if (!check.move.empty()) list.back().update({{"character", check.character}, {"move", check.move}});
    }
    return list;
}

Json table_changes_json(const std::vector<TableChange>& changes) {
    Json json{{"changes", Json::array()}, {"restated", Json::array()}};
    for (const TableChange& change : changes)
        add_change(change,
                   {{"body", text_or_null(change.body)},
                    {"field", change.field},
                    {"uncertainty", json_number(change.uncertainty())},
                    {"beyondUncertainty", change.is_beyond_uncertainty()}},
                   json);
    return json;
}

Json table_changes_json(const std::vector<MoveChange>& changes) {
    Json json{{"changes", Json::array()}, {"restated", Json::array()}};
    for (const MoveChange& change : changes)
        add_change(change,
                   {{"character", text_or_null(change.name.character)},
                    {"move", text_or_null(change.name.move)},
                    {"field", change.field()}},
                   json);
    return json;
}

}  // namespace framewise
