#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "core/text.h"
#include "locomotion/table/table_file.h"
#include "reference/exports/result_json.h"

namespace framewise {

void diff_command(const DiffArguments& arguments, bool json, Diagnostics& diagnostics) {
    const Table before = read_table(arguments.before);
    const std::vector<TableChange> changes = diff_tables(before, read_table(arguments.after));
    const auto moved = static_cast<size_t>(std::ranges::count_if(changes, &TableChange::has_moved));
    if (moved > 0)
        diagnostics.failures.push_back({arguments.after, counted(moved, "change") + " from " + arguments.before});
    if (json) return print_json(table_changes_json(changes));
    for (const TableChange& change : changes) print_line(change.text());
    if (moved == 0) print_line("No value has moved.");
}

}  // namespace framewise
