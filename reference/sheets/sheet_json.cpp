#include <array>

#include <nlohmann/json.hpp>

#include "core/json_stream.h"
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
        if (move.has(column) && !move.number(column)) cells[name_of(column)] = cell_json(move.cell(column));
    }
    if (!sheet.columns.contains(Column::Total)) json["total"] = or_null(data.worked_total);
    for (const Column side : {Column::OnHit, Column::OnBlock}) {
        if (!sheet.columns.contains(side)) json[name_of(side)] = or_null(data.on(side).worked);
    }
    json["cells"] = cells;
    if (!move.clip.empty()) json["clip"] = move.clip;
    for (const auto& [place, text] : move.others.entries()) {
        if (!sheet.others[place].is_worked_out) json["others"][sheet.others[place].heading] = text;
    }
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

/// Gives `out` the document a part at a time.
void write_sheet(const SheetReport& report, JsonWriter& out) {
    const Convention& convention = report.data.convention;
    const auto name = [&](size_t move) { return report.data.sheet.moves[move].name; };
    out.list("moves");
    for (size_t i = 0; i < report.data.moves.size(); ++i) out.item(move_json(report, i));
    out.member("convention",
               {{"total", choice_json(convention.startup, startup_names(), convention.total_formula())},
                {"advantage", choice_json(convention.left, left_to_play_names(), convention.advantage_formula())}});
    const SafetyRule& safety = report.data.safety;
    out.member("thresholds", {{"safe", json_number(safety.safe)},
                              {"punishable", json_number(safety.punishable)},
                              {"basis", name_of(safety.basis)},
                              {"fastest", or_null(safety.fastest)}});
    out.list("disagreements");
    for (const auto& [move, column, published, worked] : report.disagreements)
        out.item({{"name", name(move)}, {"field", name_of(column)}, {"published", published}, {"workedOut", worked}});
    out.list("lint");
    for (const auto& [move, kind, text] : report.pitfalls)
        out.item({{"name", name(move)}, {"kind", kind}, {"why", text}});
    out.list("string");
    for (const StringStep& step : report.string) {
        out.item({{"from", name(step.from)},
                  {"to", name(step.to)},
                  {"cancelled", step.is_cancelled},
                  {"gap", or_null(step.gap)},
                  {"verdict", or_null(step.verdict)},
                  {"combos", or_null(step.combos)},
                  {"fastest", step.fastest ? Json(report.defender().sheet.moves[*step.fastest].name) : Json()}});
    }
    out.member("ignoredColumns", ignored_columns(report.data.sheet));
}

Json change_json(const SheetChange& change) {
    constexpr std::array kKinds{"added", "removed", "changed", "followed", "crossed", "restated"};
    const auto value = [](const SheetCell& cell) { return cell.number ? Json(*cell.number) : or_null(cell.text); };
    Json json;
    json["name"] = change.name;
    json["character"] = or_null(change.character);
    json["change"] = kKinds.at(static_cast<size_t>(change.kind));
    json["field"] = or_null(change.field);
    json["old"] = value(change.before);
    json["new"] = value(change.after);
    json["remark"] = or_null(change.remark);
    return json;
}

}  // namespace

void write_frame_sheet_json(const SheetReport& report, std::ostream& out) {
    JsonWriter writer(out);
    write_sheet(report, writer);
    writer.finish();
}

size_t write_sheet_changes_json(const SheetDiff& diff, std::ostream& out) {
    JsonWriter writer(out);
    size_t count = 0;
    bool has_restated = false;
    writer.list("changes");
    diff.for_each_change([&](const SheetChange& change) {
        has_restated = has_restated || change.kind == SheetChange::Kind::Restated;
        if (change.kind == SheetChange::Kind::Restated) return;
        writer.item(change_json(change));
        ++count;
    });
    writer.list("restated");
    if (has_restated) {
        diff.for_each_change([&](const SheetChange& change) {
            if (change.kind == SheetChange::Kind::Restated) writer.item(change_json(change));
        });
    }
    writer.finish();
    return count;
}

}  // namespace framewise
