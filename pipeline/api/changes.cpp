#include "pipeline/api/changes.h"

#include <algorithm>

#include "extract/table/attack_table.h"
#include "pipeline/api/call.h"
#include "pipeline/diff.h"
#include "reference/sheets/sheet_report.h"

namespace framewise::api {
namespace {

std::optional<double> value(const std::optional<Cell>& cell) {
    return cell ? std::optional(cell->value) : std::nullopt;
}

Change change_of(const MoveChange& change) {
    return {change.figure ? change.name.title() : "",
            change.field(),
            value(change.before),
            value(change.after),
            change.has_moved(),
            change.text()};
}

Change change_of(const TableChange& change) {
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
    require_between("fps", settings.fps, 1, kMostGameFps);
    Call call;
    const SheetPair files{call.path_of(before),
                          call.path_of(after),
                          {settings.encoding,
                           settings.worksheet,
                           settings.columns,
                           settings.convention,
                           {.fps = settings.fps, .safe = settings.safe, .punishable = settings.punishable}}};
    ChangeResults results;
    Diagnostics diagnostics;
    const auto add = [&](const auto& change) { results.changes.push_back(change_of(change)); };
    call.run(ErrorKind::BadInput, [&] {
        const ComparedKind kind = kind_of_both(files.before, files.after);
        if (kind == ComparedKind::Sheets)
            diff_sheet_files(files, batch_for(settings.work), diagnostics).for_each_change(add);
        if (kind == ComparedKind::Tables) std::ranges::for_each(diff_table_files(files.before, files.after), add);
        if (kind == ComparedKind::CombatTables)
            std::ranges::for_each(diff_combat_files(files.before, files.after), add);
    });
    call.report(diagnostics, ErrorKind::BadInput, results);
    return results;
}

}  // namespace framewise::api
