// All that was measured in a batch of recordings, as one CSV: the sheet of counts, and a row for each other result.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reference/sheets/count_sheet.h"

namespace framewise {

/// A result that is not a count, or a reason why there is none. A cell that does not apply is empty.
struct ResultRow {
    std::string kind{};
    std::string name{};
    std::optional<Stretch> frames{};
    std::string ticks{};
    std::string range{};
    bool corrected = false;
    std::string record_again{};
    std::string value{};
    std::string unit{};
    std::string remark{};
};

using CsvCells = std::vector<std::vector<std::string>>;

/// The rows as cells, each with what the take's name says.
[[nodiscard]] CsvCells result_cells(const Take& take, const std::vector<ResultRow>& rows);

/// The sheet alone if there are no `others`, which come from `result_cells`. Otherwise it has their columns too.
[[nodiscard]] CsvCells results_rows(const CountSheet& sheet, const CsvCells& others);
[[nodiscard]] std::string results_csv(const CountSheet& sheet, const CsvCells& others);

}  // namespace framewise
