// Tables as spreadsheets save them: any of four separators, title rows above the heading, empty rows, units and totals.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/files.h"

namespace framewise {

constexpr std::uintmax_t kMostCsvBytes = 64 * kMebibyte;

struct CsvRow {
    size_t number = 0;  ///< Counted from 1, as a spreadsheet shows it.
    std::vector<std::string> cells;
};

struct CsvTable {
    std::vector<std::string> heading;
    std::vector<CsvRow> rows;  ///< Each as wide as the heading.
};

/// The heading is the first row, under any separator, that `is_heading` accepts; it is empty if there is none.
/// Throws an `Error` for an open quote, or a row with more cells than the heading.
[[nodiscard]] CsvTable parse_csv(const std::string& text, const Path& file,
                                 const std::function<bool(const std::vector<std::string>&)>& is_heading);

/// Rows as a spreadsheet opens them safely: UTF-8 with a BOM, and a quote before any text that would run as a formula.
[[nodiscard]] std::string csv_text(const std::vector<std::vector<std::string>>& rows);

}  // namespace framewise
