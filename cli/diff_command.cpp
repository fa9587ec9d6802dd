#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "core/json_stream.h"
#include "core/text.h"
#include "locomotion/table/table_file.h"
#include "pipeline/sheets.h"
#include "reference/exports/result_json.h"

namespace framewise {
namespace {

bool is_a_table(const Path& file) {
    constexpr size_t kHeadBytes = 4096;
    if (is_a_folder(file)) return false;
    require_file(file);
    if (extension_of(file) != ".json" && !trim(decode_text(read_head(file, kHeadBytes))).starts_with('{')) return false;
    const std::map<std::string, bool> keys = leading_json_keys(file);
    return keys.contains("bodies") || keys.contains("stamina") || keys.contains("courses") ||
           (keys.contains("format") && !keys.contains("moves") && !keys.contains("video"));
}

/// Both give the number of changes.
size_t show_tables(const DiffArguments& arguments, bool json) {
    const Table before = read_table(arguments.before).table;
    const std::vector<TableChange> changes = diff_tables(before, read_table(arguments.after).table);
    if (json) print_json(table_changes_json(changes));
    for (const TableChange& change : changes) {
        if (!json) print_line(change.text());
    }
    return static_cast<size_t>(std::ranges::count_if(changes, &TableChange::has_moved));
}

size_t show_sheets(const DiffArguments& arguments, bool json, Diagnostics& diagnostics) {
    SheetOptions options;
    set_convention(arguments.convention, "--convention", options);
    const Batch batch = batch_at_the_terminal({});
    FrameSheet before = load_sheet(arguments.before, batch, diagnostics, arguments.encoding);
    const SheetDiff diff(std::move(before), load_sheet(arguments.after, batch, diagnostics, arguments.encoding),
                         options);
    for (const auto& [file, sentence] : diff.missing_columns()) diagnostics.warnings.push_back({file, sentence});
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
    const bool are_tables = is_a_table(arguments.before);
    if (are_tables != is_a_table(arguments.after)) {
        // A table that is damaged at its start shows no keys, and the damage is then the thing to report.
        const Path other = are_tables ? arguments.after : arguments.before;
        if (extension_of(other) == ".json" && leading_json_keys(other).empty())
            static_cast<void>(JsonView::read(other));
        throw Error(arguments.after, std::string(are_tables ? "not a table" : "a table") + ", unlike " +
                                         arguments.before + "; give two tables or two sheets");
    }
    const size_t count = are_tables ? show_tables(arguments, json) : show_sheets(arguments, json, diagnostics);
    if (count > 0)
        diagnostics.failures.push_back({arguments.after, counted(count, "change") + " from " + arguments.before});
    if (count == 0 && !json) print_line("No figure has changed.");
}

}  // namespace framewise
