#include <array>

#include <nlohmann/json.hpp>

#include "reference/sheets/sheet_report.h"

namespace framewise {
namespace {

template <typename Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

Json or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json cell_json(const SheetCell& cell) {
    constexpr std::array kJoints{"first", "then", "or", "plus", "times", "aside"};
    Json terms = Json::array();
    for (const Term& term : cell.terms) {
        Json json{{"joint", kJoints.at(static_cast<size_t>(term.joint))}, {"value", json_number(term.value)}};
        if (term.to) json["to"] = json_number(term.to);
        if (!term.words.empty()) json["words"] = term.words;
        if (term.is_open) json["open"] = true;
        if (term.is_unsure) json["unsure"] = true;
        terms.push_back(json);
    }
    return {{"text", cell.text}, {"terms", terms}};
}

Json answers_json(const Answers& answers, const FrameData& of) {
    if (!answers.is_known) return nullptr;
    Json list = Json::array();
    for (const auto& [move, width] : answers.fastest)
        list.push_back({{"name", of.sheet.moves[move].name}, {"width", width}});
    return list;
}

Json move_json(const SheetReport& report, size_t i) {
    const FrameSheet& sheet = report.data.sheet;
    const SheetMove& move = sheet.moves[i];
    const MoveData& data = report.data.moves[i];
    Json json{{"name", move.name}, {"character", or_null(move.character)}};
    Json cells = Json::object();
    for (size_t place = 0; place < column_names().size(); ++place) {
        const auto column = static_cast<Column>(place);
        if (column <= Column::OnBlock || sheet.columns.contains(column))
            json[name_of(column)] = or_null(move.number(column));
        if (move.cells.contains(column) && !move.number(column)) cells[name_of(column)] = cell_json(move.cell(column));
    }
    if (!sheet.columns.contains(Column::Total)) json["total"] = or_null(data.worked_total);
    for (const Column side : {Column::OnHit, Column::OnBlock}) {
        if (!sheet.columns.contains(side)) json[name_of(side)] = or_null(data.on(side).worked);
    }
    json["cells"] = cells;
    for (const auto& [key, figure] : {std::pair{"workedOut", &Outlook::worked},
                                      {"effective", &Outlook::effective},
                                      {"meaty", &Outlook::meaty},
                                      {"cancelled", &Outlook::cancelled}})
        json[key] = {{"onHit", or_null(data.on_hit.*figure)}, {"onBlock", or_null(data.on_block.*figure)}};
    json["workedOut"]["total"] = or_null(data.worked_total);
    json["effective"]["startup"] = data.reach ? Json(*data.reach + report.data.options.delay) : Json();
    json["safety"] = or_null(name_of(data.safety));
    json["punishedBy"] = answers_json(punishes_of(report.data, i, report.defender()), report.defender());
    json["links"] = answers_json(links_from(report.data, i), report.data);
    return json;
}

template <typename Rule>
Json choice_json(const Choice<Rule>& choice, const std::vector<std::string>& names, const std::string& formula) {
    return {{"name", names[static_cast<size_t>(choice.rule)]},
            {"formula", formula},
            {"basis", name_of(choice.basis)},
            {"fits", choice.fits},
            {"of", choice.rows}};
}

}  // namespace

Json frame_sheet_json(const SheetReport& report) {
    const Convention& convention = report.data.convention;
    const auto name = [&](size_t move) { return report.data.sheet.moves[move].name; };
    Json json{{"moves", Json::array()},
              {"convention",
               {{"total", choice_json(convention.startup, startup_names(), convention.total_formula())},
                {"advantage", choice_json(convention.left, left_to_play_names(), convention.advantage_formula())}}},
              {"disagreements", Json::array()},
              {"lint", Json::array()},
              {"string", Json::array()}};
    for (size_t i = 0; i < report.data.moves.size(); ++i) json["moves"].push_back(move_json(report, i));
    for (const auto& [move, column, published, worked] : report.disagreements)
        json["disagreements"].push_back(
            {{"name", name(move)}, {"field", name_of(column)}, {"published", published}, {"workedOut", worked}});
    for (const auto& [move, kind, text] : report.pitfalls)
        json["lint"].push_back({{"name", name(move)}, {"kind", kind}, {"why", text}});
    for (const StringStep& step : report.string) {
        json["string"].push_back(
            {{"from", name(step.from)},
             {"to", name(step.to)},
             {"cancelled", step.is_cancelled},
             {"gap", or_null(step.gap)},
             {"verdict", or_null(step.verdict)},
             {"combos", or_null(step.combos)},
             {"fastest", step.fastest ? Json(report.defender().sheet.moves[*step.fastest].name) : Json()}});
    }
    return json;
}

Json sheet_changes_json(const std::vector<SheetChange>& changes) {
    constexpr std::array kKinds{"added", "removed", "changed", "followed", "crossed", "restated"};
    const auto value = [](const SheetCell& cell) { return cell.number ? Json(*cell.number) : or_null(cell.text); };
    Json json{{"changes", Json::array()}, {"restated", Json::array()}};
    for (const SheetChange& change : changes) {
        json[change.kind == SheetChange::Kind::Restated ? "restated" : "changes"].push_back(
            {{"name", change.name},
             {"character", or_null(change.character)},
             {"change", kKinds.at(static_cast<size_t>(change.kind))},
             {"field", or_null(change.field)},
             {"old", value(change.before)},
             {"new", value(change.after)},
             {"remark", or_null(change.remark)}});
    }
    return json;
}

}  // namespace framewise
