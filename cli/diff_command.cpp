#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/sheet_flags.h"
#include "cli/terminal.h"
#include "core/text.h"
#include "pipeline/diff.h"
#include "reference/exports/result_json.h"
#include "reference/sheets/sheet_report.h"

namespace framewise {
namespace {

/// Both give the number of changes.
template <typename Change>
size_t show_tables(const std::vector<Change>& changes, bool json) {
    if (json) print_json(table_changes_json(changes));
    for (const Change& change : changes) {
        if (!json) print_line(change.text());
    }
    return static_cast<size_t>(std::ranges::count_if(changes, &Change::has_moved));
}

size_t show_sheets(const DiffArguments& arguments, bool json, Diagnostics& diagnostics) {
    const SheetDiff diff = diff_sheet_files({arguments.before, arguments.after, manner_from(arguments.flags)},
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
    const ComparedKind kind = kind_of_both(arguments.before, arguments.after);
    size_t count = 0;
    if (kind == ComparedKind::Sheets) count = show_sheets(arguments, json, diagnostics);
    if (kind == ComparedKind::Tables) count = show_tables(diff_table_files(arguments.before, arguments.after), json);
    if (kind == ComparedKind::CombatTables)
        count = show_tables(diff_combat_files(arguments.before, arguments.after), json);
    if (count > 0)
        diagnostics.failures.push_back({arguments.after.generic_string(),
                                        counted(count, "change") + " from " + arguments.before.generic_string()});
    if (count == 0 && !json) print_line("No figure has changed.");
}

}  // namespace framewise
