// A table of text, in each format but CSV that a sheet is written in.
#pragma once

#include "reference/sheets/sheet_report.h"
#include "reference/templates/template.h"

namespace framewise {

struct WrittenTable {
    std::string title;
    std::vector<ReportColumn> columns;
    size_t rows = 0;
    std::string remark{};
    std::vector<View> sections{};  ///< Each has a `title` and `lines`.
};

/// The first row is the heading. The table refers to the rows.
[[nodiscard]] WrittenTable written_table(std::string title, const std::vector<std::vector<std::string>>& rows);

[[nodiscard]] std::vector<std::string> headings_of(const std::vector<ReportColumn>& columns);
[[nodiscard]] std::vector<std::string> row_of(const std::vector<ReportColumn>& columns, size_t row);

[[nodiscard]] std::string table_markdown(const WrittenTable& table);
[[nodiscard]] std::string table_wiki(const WrittenTable& table);
/// Figures are numbers, and all else is text, which no spreadsheet runs. Throws an `Error`.
void write_table_xlsx(const WrittenTable& table, const Path& file);

}  // namespace framewise
