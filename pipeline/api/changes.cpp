#include "pipeline/api/changes.h"

#include "pipeline/api/call.h"
#include "pipeline/diff.h"
#include "reference/sheets/sheet_report.h"

namespace framewise::api {
namespace {

Change change_of(const TableChange& change) {
    const auto value = [](const std::optional<Cell>& cell) { return cell ? std::optional(cell->value) : std::nullopt; };
    return {change.body, change.field, value(change.before), value(change.after), change.has_moved(), change.text()};
}

Change change_of(const SheetChange& change) {
    return {change.character.empty() ? change.name : change.character + ": " + change.name,
            change.field,
            change.before.number,
            change.after.number,
            change.kind != SheetChange::Kind::Restated,
            change_line(change)};
}

}  // namespace

ChangeResults compare_files(const InputFile& before, const InputFile& after, const CompareSettings& settings) {
    Call call;
    const SheetPair files{call.path_of(before), call.path_of(after), settings.encoding, settings.convention};
    ChangeResults results;
    Diagnostics diagnostics;
    const auto add = [&](const auto& change) { results.changes.push_back(change_of(change)); };
    call.run(ErrorKind::BadInput, [&] {
        if (!are_both_tables(files.before, files.after))
            return diff_sheet_files(files, batch_for(settings.work), diagnostics).for_each_change(add);
        for (const TableChange& change : diff_table_files(files.before, files.after)) add(change);
    });
    call.report(diagnostics, ErrorKind::BadInput, results);
    return results;
}

}  // namespace framewise::api
