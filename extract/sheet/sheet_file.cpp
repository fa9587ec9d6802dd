#include "extract/sheet/sheet_file.h"

#include <utility>

#include "core/text.h"
#include "extract/sheet/counted_moves.h"
#include "extract/sheet/sheet_moves.h"
#include "extract/sheet/sheet_rows.h"
#include "extract/table/workbook/workbook.h"

namespace framewise {
namespace {

bool is_heading_row(const HeadingNames& headings, const std::vector<std::string>& cells) {
    int timings = 0;
    int names = 0;
    for (const std::string& cell : cells) {
        const std::optional<Heading> heading = headings.named(cell);
        timings += int{heading && heading->is_timing()};
        names += int{heading ? heading->role == Role::Name : &cell == cells.data() && cell.empty()};
    }
    return timings > 0 && timings + names > 1;
}

TableKind table_of_moves(const HeadingNames& headings) {
    return {"move", [&](const std::vector<std::string>& cells) { return is_heading_row(headings, cells); },
            [&](const std::string& cell) { return headings.named(cell).has_value(); }};
}

/// Each form is let go of as soon as the next is made, since a sheet may be 64 MiB.
FrameSheet sheet_in(std::string text, const Path& file, const SheetReading& reading) {
    TextTables tables;
    if (!is_json_table(text, file)) {
        tables = read_text_tables(std::exchange(text, {}), file, table_of_moves(reading.headings));
        return sheet_of_tables(std::move(tables), file.generic_string(), reading, MergedCells::Possible);
    }
    {
        const JsonTree tree(text, file, std::bind_front(marks_a_move, reading.headings), "move");
        if (tree.find(JsonTree::kRoot, "recordings"))
            return sheet_of_counted_moves(counted_figures_in(JsonView::parse(std::move(text), file)),
                                          file.generic_string());
        std::string().swap(text);
        tables = rows_of_json(tree, reading.headings, file);
    }
    return sheet_of_tables(std::move(tables), file.generic_string(), reading, MergedCells::None);
}

}  // namespace

FrameSheet read_sheet(const Path& file, const SheetReading& reading) {
    if (is_a_workbook(file))
        return sheet_of_tables(read_workbook_tables(file, table_of_moves(reading.headings), reading.worksheet),
                               file.generic_string(), reading, MergedCells::Possible);
    std::vector<std::string> warnings;
    if (!reading.worksheet.empty())
        warnings.emplace_back("the worksheet's name is not used, since this is no workbook");
    FrameSheet sheet = sheet_in(read_table_text(file, reading.encoding, warnings), file, reading);
    sheet.warnings.insert(sheet.warnings.begin(), warnings.begin(), warnings.end());
    return sheet;
}

}  // namespace framewise
