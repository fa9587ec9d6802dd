#include "extract/sheet/sheet_file.h"

#include <utility>

#include "core/text.h"
#include "extract/sheet/counted_moves.h"
#include "extract/sheet/headings.h"
#include "extract/sheet/sheet_moves.h"
#include "extract/sheet/sheet_rows.h"

namespace framewise {
namespace {

bool is_heading_row(const std::vector<std::string>& cells) {
    int timings = 0;
    int names = 0;
    for (const std::string& cell : cells) {
        const std::optional<Heading> heading = heading_named(cell);
        timings += int{heading && heading->is_timing()};
        names += int{heading ? heading->role == Role::Name : &cell == cells.data() && cell.empty()};
    }
    return timings > 0 && timings + names > 1;
}

/// Each form is let go of as soon as the next is made, since a sheet may be 64 MiB.
FrameSheet sheet_in(std::string text, const Path& file) {
    TextTables tables;
    if (!is_json_table(text, file)) {
        const auto is_column = [](const std::string& cell) { return heading_named(cell).has_value(); };
        tables = read_text_tables(std::exchange(text, {}), file, {"move", is_heading_row, is_column});
        return sheet_of_tables(std::move(tables), file.string(), MergedCells::Possible);
    }
    {
        const JsonTree tree(text, file, marks_a_move, "move");
        if (tree.find(JsonTree::kRoot, "recordings"))
            return sheet_of_counted_moves(counted_figures_in(JsonView::parse(std::move(text), file)), file.string());
        std::string().swap(text);
        tables = rows_of_json(tree, file);
    }
    return sheet_of_tables(std::move(tables), file.string(), MergedCells::None);
}

}  // namespace

FrameSheet read_sheet(const Path& file, const std::string& encoding) {
    std::vector<std::string> warnings;
    FrameSheet sheet = sheet_in(read_table_text(file, encoding, warnings), file);
    sheet.warnings.insert(sheet.warnings.begin(), warnings.begin(), warnings.end());
    return sheet;
}

}  // namespace framewise
