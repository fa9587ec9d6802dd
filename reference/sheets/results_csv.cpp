#include "reference/sheets/results_csv.h"

#include "core/csv.h"
#include "core/take_name.h"

namespace framewise {

CsvCells result_cells(const Take& take, const std::vector<ResultRow>& rows) {
    const auto text_of = [](std::optional<int> number) { return number ? std::to_string(*number) : ""; };
    const TakeName name = take_name(take.video);
    CsvCells cells;
    for (const ResultRow& row : rows) {
        const std::optional<Stretch>& frames = row.frames;
        cells.push_back({text_of(name.item), row.name, "", text_of(name.take), take.label,
                         frames ? text_of(frames->start) : "", frames ? text_of(frames->end) : "",
                         frames ? text_of(frames->end - frames->start) : "", "", row.ticks, row.range,
                         row.corrected ? "yes" : "", row.record_again, row.kind, row.value, row.unit, row.remark});
    }
    return cells;
}

CsvCells results_rows(const CountSheet& sheet, const CsvCells& others) {
    CsvCells rows = sheet_rows(sheet);
    if (others.empty()) return rows;
    size_t trials = 0;
    for (const SheetItem& item : sheet.items) trials += item.count.trials.size();
    rows.front().insert(rows.front().end(), {"kind", "value", "unit", "remark"});
    for (size_t i = 1; i < rows.size(); ++i)
        rows[i].insert(rows[i].end(), {i <= trials ? "count" : "failure", "", "", ""});
    rows.insert(rows.end(), others.begin(), others.end());
    return rows;
}

std::string results_csv(const CountSheet& sheet, const CsvCells& others) {
    return csv_text(results_rows(sheet, others));
}

}  // namespace framewise
