#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "core/text.h"
#include "locomotion/table/table_file.h"
#include "pipeline/sheets.h"
#include "reference/exports/result_json.h"

namespace framewise {
namespace {

bool is_a_table(const Path& file) {
    if (is_a_folder(file) ||
        (extension_of(file) != ".json" && !trim(decode_text(read_bytes(file, kMostJsonBytes))).starts_with('{')))
        return false;
    const JsonView json = JsonView::read(file);
    return json.find("bodies") || json.find("stamina") || json.find("courses") ||
           (json.find("format") && !json.find("moves") && !json.find("video"));
}

/// Both give the number of changes.
size_t show_tables(const DiffArguments& arguments, bool json) {
    const Table before = read_table(arguments.before);
    const std::vector<TableChange> changes = diff_tables(before, read_table(arguments.after));
    if (json) print_json(table_changes_json(changes));
    for (const TableChange& change : changes) {
        if (!json) print_line(change.text());
    }
    return static_cast<size_t>(std::ranges::count_if(changes, &TableChange::has_moved));
}

size_t show_sheets(const DiffArguments& arguments, bool json, Diagnostics& diagnostics) {
    SheetOptions options;
    set_convention(arguments.convention, "--convention", options);
    const FrameSheet before = load_sheet(arguments.before, batch_at_the_terminal({}), diagnostics);
    const FrameSheet after = load_sheet(arguments.after, batch_at_the_terminal({}), diagnostics);
    for (const auto& [one, other] : {std::pair{&before, &after}, {&after, &before}}) {
        for (const Column column : one->columns) {
            if (!other->columns.contains(column))
                diagnostics.warnings.push_back(
                    {other->file, "it has no " + name_of(column) + ", so that is not compared"});
        }
    }
    std::vector<SheetChange> changes = diff_sheets(before, after, options);
    if (json) print_json(sheet_changes_json(changes));
    std::erase_if(changes, [](const SheetChange& change) { return change.kind == SheetChange::Kind::Restated; });
    for (const SheetChange& change : changes) {
        if (!json) print_line(change_line(change));
    }
    return changes.size();
}

}  // namespace

void diff_command(const DiffArguments& arguments, bool json, Diagnostics& diagnostics) {
    const bool are_tables = is_a_table(arguments.before);
    if (are_tables != is_a_table(arguments.after))
        throw Error(arguments.after, std::string(are_tables ? "not a table" : "a table") + ", unlike " +
                                         arguments.before + "; give two tables or two sheets");
    const size_t count = are_tables ? show_tables(arguments, json) : show_sheets(arguments, json, diagnostics);
    if (count > 0)
        diagnostics.failures.push_back({arguments.after, counted(count, "change") + " from " + arguments.before});
    if (count == 0 && !json) print_line("No figure has changed.");
}

}  // namespace framewise
