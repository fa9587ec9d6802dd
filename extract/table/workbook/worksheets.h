// What the readers of the two kinds of workbook share.
#pragma once

#include "extract/table/grid.h"
#include "extract/table/workbook/package.h"

namespace framewise {

struct WorksheetHandler {
    /// Is told of every worksheet, in order.
    std::function<bool(const std::string& name, bool is_hidden)> wants;
    std::function<void(Grid)> take;
};

/// Why a cell's stored value is not what was meant by it.
enum class CellFault { Date, NoResult, Error };

/// Gathers one worksheet's cells.
class WorksheetGrid {
public:
    WorksheetGrid(const std::string& name, CellBudget& budget);

    [[nodiscard]] const std::string& place() const { return grid_.place; }

    /// Rows and columns count from 0.
    void start_row(size_t place);
    void add_text(size_t column, std::string_view text);
    /// As the file stores it, with digits that the spreadsheet does not show.
    void add_number(size_t column, std::string_view stored);
    void add_fault(size_t column, CellFault fault);
    void add_merge(MergedArea area) { budget_.add(grid_, area); }
    void end_row(size_t repeats = 1);

    [[nodiscard]] Grid finish();

private:
    Grid grid_;
    GridRow row_;
    CellBudget& budget_;
    std::map<CellFault, std::vector<std::string>> faults_;  ///< Each cell's name, such as "C4".
};

/// Excel's Office Open XML. Both throw an `Error`.
void read_xlsx_worksheets(WorkbookPackage& package, const WorksheetHandler& handler);
/// LibreOffice's OpenDocument.
void read_ods_worksheets(WorkbookPackage& package, const WorksheetHandler& handler);

}  // namespace framewise
