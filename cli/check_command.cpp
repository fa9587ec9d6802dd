#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/engine_checks.h"
#include "cli/terminal.h"
#include "core/text.h"
#include "locomotion/table/table_file.h"
#include "pipeline/project/project.h"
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

}  // namespace

void check_command(const CheckArguments& arguments, bool json, Diagnostics& diagnostics) {
    if (!arguments.record.empty()) return record(arguments, json, diagnostics);
    std::vector<Check> checks;
    try {
        checks = check_table_file(arguments.table, arguments.profile, engine_check_from(arguments.engine));
    } catch (const Error& error) {
        // A report from an earlier run must not stand for this one.
        const Check fault{
            .body = "framewise", .field = "check", .expected = {NAN}, .verdict = Verdict::Fail, .why = error.what()};
        if (!arguments.engine.junit.empty() && error.problem().file != arguments.engine.junit)
            diagnostics.attempt([&] { write_atomically(arguments.engine.junit, junit_xml({fault})); });
        throw;
    }
    report_checks(checks, arguments.table.empty() ? kLockFileName : arguments.table, arguments.engine, diagnostics);
    if (json) return print_json({{"checks", checks_json(checks)}});

    Rows rows{{"body", "field", "expected", "measured", "tolerance", "source", "verdict"}};
    for (const Check& check : checks) {
        rows.push_back({check.body.empty() ? "all" : check.body, check.field,
                        fixed(check.expected.value, check.expected.source == Source::EngineRecord ? 3 : 2),
                        fixed(check.measured, 3), fixed(check.tolerance, 3), name_of(check.expected.source),
                        name_of(check.verdict) + (check.why.empty() ? "" : ": " + check.why)});
    }
    print_table(rows);
    print_line(tally_text(checks));
}

}  // namespace framewise
