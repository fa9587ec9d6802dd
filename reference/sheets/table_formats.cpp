#include "reference/sheets/table_formats.h"

#include <algorithm>

namespace framewise {
namespace {

std::string rendered_table(const WrittenTable& table, const std::string& layout) {
    const auto row_at = [&](size_t i) -> View { return {{"cells", row_of(table.columns, i)}}; };
    return render(layout, {{"name", table.title},
                           {"headings", headings_of(table.columns)},
                           {"rows", View::streamed(table.rows, row_at)},
                           {"remark", table.remark},
                           {"sections", table.sections}});
}

}  // namespace

WrittenTable written_table(std::string title, const std::vector<std::vector<std::string>>& rows) {
    WrittenTable table{std::move(title), {}, rows.size() - 1};
    for (size_t place = 0; place < rows.front().size(); ++place) {
        const std::string& heading = rows.front()[place];
        table.columns.push_back({heading, [&rows, place](size_t i) { return rows[i + 1].at(place); }, false,
                                 heading != "name" && heading != "recording"});
    }
    return table;
}

std::vector<std::string> headings_of(const std::vector<ReportColumn>& columns) {
    std::vector<std::string> row;
    std::ranges::transform(columns, std::back_inserter(row), &ReportColumn::heading);
    return row;
}

std::vector<std::string> row_of(const std::vector<ReportColumn>& columns, size_t row) {
    std::vector<std::string> cells;
    for (const ReportColumn& column : columns) cells.push_back(column.text_of(row));
    return cells;
}

std::string table_markdown(const WrittenTable& table) {
    return rendered_table(table, "sheets/table.md");
}

std::string table_wiki(const WrittenTable& table) {
    return rendered_table(table, "sheets/table.wiki");
}

}  // namespace framewise
