#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "core/text.h"
#include "pipeline/diff.h"
#include "reference/exports/result_json.h"
#include "reference/sheets/sheet_report.h"

namespace framewise {
namespace {

/// Both give the number of changes.
size_t show_tables(const DiffArguments& arguments, bool json) {
    const std::vector<TableChange> changes = diff_table_files(arguments.before, arguments.after);
    if (json) print_json(table_changes_json(changes));
    for (const TableChange& change : changes) {
        if (!json) print_line(change.text());
    }
    return static_cast<size_t>(std::ranges::count_if(changes, &TableChange::has_moved));
}

size_t show_sheets(const DiffArguments& arguments, bool json, Diagnostics& diagnostics) {
    const SheetDiff diff =
        diff_sheet_files({arguments.before, arguments.after, arguments.encoding, arguments.convention},
                         batch_at_the_terminal({}), diagnostics);
    if (json) return write_sheet_changes_json(diff, std::cout);
    size_t count = 0;
    diff.for_each_change([&](const SheetChange& change) {
        print_line(change_line(change));
        count += size_t{change.kind != SheetChange::Kind::Restated};
    });
    return count;
}

}  // namespace

void diff_command(const DiffArguments& arguments, bool json, Diagnostics& diagnostics) {
    const size_t count = are_both_tables(arguments.before, arguments.after) ? show_tables(arguments, json)
                                                                            : show_sheets(arguments, json, diagnostics);
    if (count > 0)
        diagnostics.failures.push_back(
            {arguments.after.string(), counted(count, "change") + " from " + arguments.before.string()});
    if (count == 0 && !json) print_line("No figure has changed.");
}

}  // namespace framewise
