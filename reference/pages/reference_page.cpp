#include "reference/pages/reference_page.h"

#include <cmath>

#include "core/text.h"
#include "reference/templates/history_views.h"
#include "reference/templates/move_views.h"
#include "reference/templates/table_views.h"

namespace framewise {
namespace {

View cell_view(const Cell& cell) {
    if (std::isnan(cell.value)) return false;
    return {{"number", table_number(cell.value)},
            {"provisional", cell.source == Source::Provisional},
            {"at_least", cell.low && !cell.high},
            {"at_most", cell.high && !cell.low},
            {"uncertainty", cell.uncertainty.value_or(0) > 0 ? table_number(*cell.uncertainty) : ""},
            {"source", name_of(cell.source)}};
}

View rows_view(const std::vector<FieldSpec>& fields, const std::map<std::string, Cells>& columns) {
    return list_view(fields, [&](const FieldSpec& field) {
        const auto column_view = [&](const auto& column) -> View {
            return {{"cell", column.second.contains(field) ? cell_view(column.second.at(field)) : View()}};
        };
        return field_view(field).with({{"cells", list_view(columns, column_view)}});
    });
}

View readings_view(const Findings& findings, const RankedTable& ranked,
                   const std::function<bool(const FieldSpec&)>& is_wanted) {
    std::vector<size_t> places;
    for (size_t i = 0; i < findings.readings.size(); ++i) {
        if (is_wanted(findings.readings[i].field)) places.push_back(i);
    }
    return View::streamed(places.size(), [&findings, &ranked, places](size_t row) -> View {
        const Reading& reading = findings.readings[places[row]];
        const auto [adopted, agrees] = ranked.standings[places[row]];
        return {{"of", reading.field.is_in_the_table() ? cell_name(reading.owner, reading.field) : reading.owner},
                {"estimate", estimate_text(reading.estimate, reading.field)},
                {"source", name_of(reading.origin.source)},
                {"evidence", reading.evidence},
                {"adopted", adopted},
                {"agrees", agrees}};
    });
}

View failures_view(const std::vector<Check>& checks) {
    std::vector<View> failures;
    for (const Check& check : checks) {
        if (check.verdict != Verdict::Fail) continue;
        failures.push_back({{"title", check.title()},
                            {"cell", cell_view(check.expected)},
                            {"measured", check.measured ? number_text(*check.measured, 3) : check.why},
                            {"tolerance", number_text(check.tolerance.value_or(0), 3)}});
    }
    return failures;
}

}  // namespace

std::string reference_page(const Profile& profile, const RankedTable& ranked, const Findings& findings,
                           const History& history, const std::vector<Check>& checks, const RankedMoves& moves) {
    const Table& table = ranked.table;
    const auto counts_of = [&](const FieldSpec& wanted) {
        return readings_view(findings, ranked, [&](const FieldSpec& field) { return field == wanted; });
    };
    return render("pages/reference.md",
                  {{"bodies", list_view(table.bodies, [](const auto& body) { return View(body.first); })},
                   {"locomotion", rows_view(profile.fields_of(Topic::Locomotion), table.bodies)},
                   {"stamina", rows_view(profile.fields_of(Topic::Stamina), {{"", table.stamina}})},
                   {"combat", moves_view(moves)},
                   {"hitlag", counts_of(hitlag_field())},
                   {"counts", counts_of(frame_count_field())},
                   {"disagreements", ranked.disagreements},
                   {"tally", tally_text(checks)},
                   {"failures", failures_view(checks)},
                   {"readings", readings_view(findings, ranked, &FieldSpec::is_in_the_table)},
                   {"investigations", investigations_view(history.investigations)},
                   {"questions", questions_view(merged_questions(history.open_questions))}});
}

}  // namespace framewise
