// Separated values, read a row at a time, and written so that a spreadsheet opens them safely.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace framewise {

/// As many as a spreadsheet has.
constexpr size_t kMostCsvColumns = 16'384;

struct CsvRow {
    size_t number = 0;  ///< Counted from 1, as a spreadsheet shows it.
    size_t width = 0;   ///< With the empty cells at its end, and any past the limit, which `cells` leaves out.
    std::vector<std::string> cells{};  ///< Trimmed, and without the quote that guards against a formula.
};

enum class Quotes {
    Lenient,  ///< A quote within a cell is text, as in `6" punch`.
    Strict,   ///< RFC 4180.
    None,     ///< Every quote is text, as in IANA's tab-separated values.
};

struct CsvDialect {
    char separator = ',';
    Quotes quotes = Quotes::Lenient;
};

/// Returns whether to go on.
using CsvRowHandler = std::function<bool(const CsvRow&)>;

/// False if a quote is left open, or breaks the dialect's rules.
bool read_csv(std::string_view text, const CsvDialect& dialect, const CsvRowHandler& take);

/// Rows as a spreadsheet opens them safely: UTF-8 with a BOM, and a quote before any text that would run as a formula.
[[nodiscard]] std::string csv_text(const std::vector<std::vector<std::string>>& rows);

/// One more row for such a text.
[[nodiscard]] std::string csv_line(const std::vector<std::string>& row);

}  // namespace framewise
