#include "cli/engine_checks.h"

#include "cli/terminal.h"
#include "core/text.h"
#include "reference/exports/junit.h"

namespace framewise {
namespace {

/// The sign is asked for, since 0.05 could be meant as a share or as a percentage.
double share_from(std::string_view percentage) {
    if (percentage.empty()) return 0;
    const std::optional<double> value = percentage.ends_with('%')
                                            ? parse_written_number(percentage.substr(0, percentage.size() - 1)).value
                                            : std::nullopt;
    if (!value || *value < 0 || *value > 100)
        throw Error("--tolerance", "expected a percentage from 0% to 100%, such as 2%");
    return *value / 100;
}

}  // namespace

EngineCheck engine_check_from(const EngineArguments& arguments) {
    // No input is one of these, so a slip of the arguments cannot replace a table.
    if (extension_of(arguments.junit) == ".json")
        throw Error(arguments.junit, "--junit writes XML; name a file that does not end in .json");
    EngineCheck check{{.required = {arguments.required.begin(), arguments.required.end()},
                       .only = {arguments.only.begin(), arguments.only.end()},
                       .skips_provisional = arguments.skip_provisional,
                       .tolerance_share = share_from(arguments.tolerance)},
                      {},
                      arguments.send_table,
                      arguments.rate};
    if (arguments.command) check.program = {*arguments.command, arguments.timeout, arguments.keep};
    return check;
}

void write_junit(const std::vector<Check>& checks, const EngineArguments& arguments, Diagnostics& diagnostics) {
    if (!arguments.junit.empty()) diagnostics.attempt([&] { write_atomically(arguments.junit, junit_xml(checks)); });
}

void print_moves(const CombatTable& table, size_t most) {
    std::set<MoveFigure> figures;
    for (const auto& [name, move] : table.moves) {
        for (const auto& [figure, cell] : move.figures) figures.insert(figure);
    }
    Rows rows{{"move"}};
    for (const MoveFigure figure : figures) rows.front().push_back(field_of(figure).name);
    for (const auto& [name, move] : table.moves) {
        if (rows.size() > most) break;
        rows.push_back({name.title()});
        for (const MoveFigure figure : figures) {
            const auto cell = move.figures.find(figure);
            rows.back().push_back(cell == move.figures.end()
                                      ? "-"
                                      : ticks_text(cell->second, figure) + " " + name_of(cell->second.source));
        }
    }
    print_table(rows);
    if (table.moves.size() > most)
        print_line("And " + std::to_string(table.moves.size() - most) + " more, in the report.");
}

}  // namespace framewise
