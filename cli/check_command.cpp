#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/engine_checks.h"
#include "cli/terminal.h"
#include "combat/table/combat_file.h"
#include "core/text.h"
#include "locomotion/table/table_file.h"
#include "reference/exports/junit.h"
#include "reference/exports/result_json.h"

namespace framewise {
namespace {

void record(const CheckArguments& arguments, bool json, Diagnostics& diagnostics) {
    const Table table = record_table_file(arguments.record, arguments.profile.empty() ? "basic" : arguments.profile,
                                          engine_check_from(arguments.engine), diagnostics);
    if (json) return print_json({{"written", arguments.record}, {"table", table_json(table)}});
    Rows rows{{"body", "field", "value", "unit"}};
    const auto add = [&](const std::string& body, const Cells& cells) {
        for (const auto& [field, cell] : cells)
            rows.push_back({body, field.name, fixed(cell.value, 3), std::string(field.unit())});
    };
    for (const auto& [body, cells] : table.bodies) add(body, cells);
    add("all", table.stamina);
    print_table(rows);
    print_line("Wrote " + counted(rows.size() - 1, "value") + " to " + arguments.record +
               ". Commit it, and check against it with --table.");
}

void record_combat(const CheckArguments& arguments, bool json, Diagnostics& diagnostics) {
    const CombatTable table =
        record_combat_file(arguments.record, arguments.combat, engine_check_from(arguments.engine), diagnostics);
    if (json) return print_json({{"written", arguments.record}, {"table", combat_json(table)}});
    print_moves(table, SIZE_MAX);
    print_line("Wrote " + counted(table.moves.size(), "move") + " to " + arguments.record +
               ". Commit it, and check against it with --combat.");
}

void print_checks(const std::vector<Check>& checks) {
    Rows rows{{"body", "field", "expected", "measured", "tolerance", "source", "verdict"}};
    Rows moves{{"character", "move", "field", "expected", "measured", "source", "verdict"}};
    for (const Check& check : checks) {
        const Cell& cell = check.expected;
        const std::string verdict = name_of(check.verdict) + (check.why.empty() ? "" : ": " + check.why);
        if (check.move.empty()) {
            rows.push_back({check.body.empty() ? "all" : check.body, check.field,
                            fixed(cell.value, cell.source == Source::EngineRecord ? 3 : 2), fixed(check.measured, 3),
                            fixed(check.tolerance, 3), name_of(cell.source), verdict});
        } else {
            moves.push_back({check.character, check.move, check.field, ticks_text(cell, MoveFigure::Total),
                             fixed(check.measured, 0), name_of(cell.source), verdict});
        }
    }
    print_table(rows);
    print_table(moves);
    print_line(tally_text(checks));
}

}  // namespace

void check_command(const CheckArguments& arguments, bool json, Diagnostics& diagnostics) {
    if (!arguments.record.empty())
        return (arguments.combat.empty() ? record : record_combat)(arguments, json, diagnostics);
    std::vector<Check> checks;
    try {
        checks = check_table_files({arguments.table, arguments.combat, arguments.profile},
                                   engine_check_from(arguments.engine), diagnostics);
    } catch (const Error& error) {
        // A report from an earlier run must not stand for this one.
        const Check fault{
            .body = "framewise", .field = "check", .expected = {NAN}, .verdict = Verdict::Fail, .why = error.what()};
        if (!arguments.engine.junit.empty() && error.problem().file != arguments.engine.junit)
            diagnostics.attempt([&] { write_atomically(arguments.engine.junit, junit_xml({fault})); });
        throw;
    }
    write_junit(checks, arguments.engine, diagnostics);
    json ? print_json({{"checks", checks_json(checks)}}) : print_checks(checks);
}

}  // namespace framewise
