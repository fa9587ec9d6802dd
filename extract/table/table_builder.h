#pragma once

#include "extract/table/text_tables.h"

namespace framewise {

enum class RowLayout {
    Separated,  ///< A stray separator pushes the cells after it along.
    Cells,      ///< A spreadsheet's: each cell has its place.
    Lines,      ///< A wiki's: as `Separated`, and a row goes by its line.
};

/// Sorts a file's rows, as they come, into titles, headings, records and what is passed over.
class TableBuilder {
public:
    TableBuilder(Path file, const TableKind& kind, RowLayout layout, char separator = 0)
        : file_(std::move(file)), kind_(kind), layout_(layout), separator_(separator) {}

    void add(const CsvRow& row);

    /// A row that is known to be the title of those under it.
    void add_title(const std::string& title);

    /// For a format that marks its tables: the next row is the heading of one, which has these titles over it.
    void start_table(const std::vector<std::string>& titles, size_t rows);

    /// Of the heading in force.
    [[nodiscard]] size_t width() const { return width_; }

    [[nodiscard]] TextTables finish();

private:
    using Cells = std::vector<std::string>;

    /// What the row before was.
    enum class Last { Blank, Heading, Title, Record };

    [[nodiscard]] bool takes_as_heading(const CsvRow& row);
    [[nodiscard]] bool takes_as_units(const Cells& cells);
    [[nodiscard]] bool starts_another_kind(const Cells& cells) const;
    [[nodiscard]] bool is_passed_over(const CsvRow& row);
    [[nodiscard]] std::string row_text(const CsvRow& row) const;
    void use_title();
    void add_loose(const Cells& cells);
    void add_record(const CsvRow& row);
    [[noreturn]] void refuse_extra_cells(const CsvRow& row) const;

    Path file_;
    const TableKind& kind_;
    RowLayout layout_;
    char separator_;
    TextTables result_;
    bool marks_tables_ = false;
    bool is_at_a_marked_heading_ = false;
    Last last_ = Last::Blank;
    bool is_after_a_gap_ = false;  ///< No record has come since the last blank row.
    std::string title_;            ///< A row of one cell, which is a title if a heading follows it.
    bool is_title_a_record_ = false;
    Cells above_;          ///< The row before, while that could be the upper half of a heading.
    Cells other_heading_;  ///< Set within a table of another kind.
    size_t width_ = 0;
    size_t rows_ = 0;
    TextCells packed_;
    std::vector<std::string> passed_over_;
    std::vector<std::string> other_tables_;
    std::vector<std::string> hashed_;
};

}  // namespace framewise
