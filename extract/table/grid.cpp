#include "extract/table/grid.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/error.h"
#include "core/text.h"
#include "extract/table/table_builder.h"

namespace framewise {
namespace {

/// Gives each row the text of the merged cells that cover it.
class MergeFiller {
public:
    MergeFiller(std::vector<MergedArea> areas, CellBudget& budget) : waiting_(std::move(areas)), budget_(budget) {
        std::ranges::sort(waiting_, std::greater<>{}, &MergedArea::row);
    }

    /// Whether the row is only a title: one cell that is merged across the table from its first column.
    bool fill(const GridRow& row, size_t first_column, std::vector<std::string>& cells) {
        std::erase_if(open_, [&](const auto& open) { return open.first.row + open.first.rows <= row.place; });
        const size_t filled = row.cells.entries().size();
        bool is_a_title = false;
        for (; !waiting_.empty() && waiting_.back().row <= row.place; waiting_.pop_back()) {
            const MergedArea& area = waiting_.back();
            if (area.row < row.place || area.column >= cells.size() || cells[area.column].empty()) continue;
            if (filled == 1 && area.column == first_column && area.columns > 1) {
                is_a_title = true;
            } else {
                open_.emplace_back(area, cells[area.column]);
            }
        }
        for (const auto& [area, text] : open_) {
            // Across columns, words are a heading over them, or a remark.
            const bool spreads = area.columns > 1 && parse_number(text);
            if (spreads && area.row == row.place) spread.push_back(std::to_string(row.number));
            const size_t end = std::min(area.column + (spreads ? area.columns : 1), kMostCsvColumns);
            cells.resize(std::max(cells.size(), end));
            for (size_t column = area.column; column < end; ++column) {
                budget_.spend(text.size());
                cells[column] = text;
            }
        }
        return is_a_title;
    }

    std::vector<std::string> spread;  ///< The rows in which a figure is merged across columns.

private:
    std::vector<MergedArea> waiting_;  ///< The next is the last.
    std::vector<std::pair<MergedArea, std::string>> open_;
    CellBudget& budget_;
};

}  // namespace

void CellBudget::spend(size_t bytes) {
    bytes_ += bytes + 1;
    if (bytes_ > kMostTableBytes)
        throw Error(file_.generic_string(),
                    fmt::format("its cells hold more than the limit of {} MiB", kMostTableBytes / kMebibyte));
}

void CellBudget::add(GridRow& row, size_t column, std::string_view text) {
    text = trim(text);
    if (text.empty()) return;
    if (column >= kMostCsvColumns)
        throw Error(file_.generic_string(),
                    fmt::format("row {} is past the limit of {} columns", row.number, kMostCsvColumns));
    spend(text.size());
    row.cells.add(column, text);
}

void CellBudget::add(Grid& grid, GridRow row) {
    if (row.cells.empty()) return;
    // Room for titles and totals. The records among them are counted once they are known.
    if (grid.rows.size() == 2 * kMostTableRows) refuse_too_many_rows(file_, "row");
    grid.rows.push_back(std::move(row));
}

void CellBudget::add(Grid& grid, MergedArea area) {
    if (area.rows * area.columns <= 1) return;
    spend(sizeof area);
    grid.merged.push_back(area);
}

TextTables GridTables::tables_of(Grid& grid) {
    size_t first_column = kMostCsvColumns;
    for (const GridRow& row : grid.rows) {
        for (const auto& [column, text] : row.cells.entries()) first_column = std::min(first_column, column);
    }
    if (grid.counts_lines) first_column = 0;
    TableBuilder builder(file_, kind_, grid.counts_lines ? RowLayout::Lines : RowLayout::Cells);
    MergeFiller filler(std::move(grid.merged), budget_);
    size_t next = 0;
    for (GridRow& source : grid.rows) {
        const GridRow row = std::move(source);
        if (std::exchange(next, row.place + 1) != row.place) builder.add({});
        std::vector<std::string> cells;
        for (const auto& [column, text] : row.cells.entries()) {
            cells.resize(std::max(cells.size(), column + 1));
            cells[column] = text;
        }
        budget_.spend(cells.size());
        const bool is_a_title = filler.fill(row, first_column, cells);
        cells.erase(cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(first_column));
        if (is_a_title) {
            builder.add_title(cells.front());
        } else {
            builder.add({row.number, cells.size(), std::move(cells)});
        }
    }
    TextTables tables = builder.finish();
    if (!filler.spread.empty())
        tables.warnings.push_back(fmt::format("a figure that is merged across columns is taken for each of them: {} {}",
                                              grid.counts_lines ? "line" : "row", some_of(filler.spread)));
    return tables;
}

void GridTables::add(Grid grid) {
    if (grid.rows.empty()) return;
    TextTables found = within(grid.place, [&] { return tables_of(grid); });
    if (found.tables.empty()) return result_.unread.push_back(grid.place);
    const size_t first_section = result_.sections.size();
    for (const std::vector<std::string>& section : found.sections) {
        result_.sections.push_back(grid.titles);
        std::ranges::copy(section, std::back_inserter(result_.sections.back()));
    }
    for (TextTable& table : found.tables) {
        rows_ += table.rows.size();
        for (TableRow& row : table.rows) row.section += first_section;
        table.place = grid.place;
        result_.tables.push_back(std::move(table));
    }
    if (rows_ > kMostTableRows) refuse_too_many_rows(file_, kind_.row_noun);
    result_.loose.merge(found.loose);
    for (const std::vector<std::string>* warnings : {&grid.warnings, &found.warnings}) {
        for (const std::string& warning : *warnings) result_.warnings.push_back(grid.place + ": " + warning);
    }
}

TextTables GridTables::finish() {
    if (!result_.unread.empty())
        result_.warnings.push_back(fmt::format("not read, since no row is the heading of a table of {}s: {}",
                                               kind_.row_noun, some_of(result_.unread)));
    return std::move(result_);
}

}  // namespace framewise
