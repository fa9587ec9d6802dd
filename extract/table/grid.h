// A table as a workbook or a wiki lays it out: cells at their places, some of them merged.
#pragma once

#include "extract/table/text_tables.h"

namespace framewise {

struct GridRow {
    size_t place = 0;   ///< Among the grid's rows, from 0. Blank rows are left out.
    size_t number = 0;  ///< As a message names it: a spreadsheet's row, or a wiki's line.
    TextCells cells{};  ///< From left to right.
};

/// Its text is in its first cell.
struct MergedArea {
    size_t row = 0;
    size_t column = 0;
    size_t rows = 1;
    size_t columns = 1;
};

struct Grid {
    std::string place;                  ///< For messages: `worksheet "Ryu"`, or `the table at line 3`.
    std::vector<std::string> titles{};  ///< Outermost first.
    bool counts_lines = false;  ///< Its rows are numbered by the lines of a text, and each is as wide as the heading.
    std::vector<GridRow> rows{};
    std::vector<MergedArea> merged{};
    std::vector<std::string> warnings{};
};

/// Holds a file to a table's limits as its cells are made, since a few bytes can repeat a cell millions of times.
class CellBudget {
public:
    explicit CellBudget(Path file) : file_(std::move(file)) {}

    /// Each throws an `Error` past a limit.
    void add(GridRow& row, size_t column, std::string_view text);
    void add(Grid& grid, GridRow row);
    void add(Grid& grid, MergedArea area);
    void spend(size_t bytes);

private:
    Path file_;
    std::uintmax_t bytes_ = 0;
};

/// Finds the tables of one kind in each of a file's grids, as `read_text_tables` does in a text.
class GridTables {
public:
    GridTables(Path file, const TableKind& kind) : file_(std::move(file)), kind_(kind), budget_(file_) {}

    /// Throws an `Error` that names the grid.
    void add(Grid grid);

    [[nodiscard]] TextTables finish();

private:
    [[nodiscard]] TextTables tables_of(Grid& grid);

    Path file_;
    const TableKind& kind_;
    CellBudget budget_;
    TextTables result_;
    size_t rows_ = 0;
};

}  // namespace framewise
