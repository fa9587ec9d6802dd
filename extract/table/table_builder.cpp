#include "extract/table/table_builder.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "core/error.h"
#include "core/text.h"

namespace framewise {
namespace {

using Cells = std::vector<std::string>;

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool has_a_digit(const std::string& cell) {
    return std::ranges::any_of(cell, is_digit);
}

/// As `4`, `-12` and `i10` are, and a heading such as "Hit 2" is not.
bool is_a_figure(const std::string& cell) {
    return !cell.empty() && (is_digit(cell[0]) || is_digit(cell[1]));
}

bool is_a_rule(const std::string& cell) {
    return cell.find_first_not_of("-:= ") == std::string::npos;
}

size_t filled(const Cells& cells) {
    return cells.size() - static_cast<size_t>(std::ranges::count(cells, std::string_view()));
}

bool is_a_summary(const std::string& cell) {
    constexpr size_t kLongest = 12;
    if (cell.size() > kLongest) return false;
    static const std::set<std::string> words{"total", "totals", "sum", "subtotal", "grand total", "average"};
    return words.contains(lower(cell.ends_with(':') ? cell.substr(0, cell.size() - 1) : cell));
}

}  // namespace

std::string TableBuilder::row_text(const CsvRow& row) const {
    constexpr size_t kLongestShown = 40;
    const auto first = std::ranges::find_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
    return fmt::format("{} {} (\"{}\")", layout_ == RowLayout::Lines ? "line" : "row", row.number,
                       first == row.cells.end() ? "" : first->substr(0, kLongestShown));
}

void TableBuilder::add_title(const std::string& title) {
    result_.sections.push_back({title});
    title_.clear();
    above_.clear();
    is_title_a_record_ = false;
    last_ = Last::Blank;
}

void TableBuilder::start_table(const std::vector<std::string>& titles, size_t rows) {
    // One of them may be a row of units, and one a total.
    if (rows_ + rows > kMostTableRows + 2) refuse_too_many_rows(file_, kind_.row_noun);
    marks_tables_ = is_at_a_marked_heading_ = true;
    last_ = Last::Blank;
    above_.clear();
    title_.clear();
    if (titles != result_.sections.back()) result_.sections.push_back(titles);
}

void TableBuilder::add(const CsvRow& row) {
    if (row.width > kMostCsvColumns)
        throw Error(file_.generic_string(),
                    fmt::format("row {} is past the limit of {} columns", row.number, kMostCsvColumns));
    const Cells& cells = row.cells;
    const bool is_marked = std::exchange(is_at_a_marked_heading_, false);
    if (!is_marked && std::ranges::all_of(cells, is_a_rule)) {
        if (!cells.empty() || marks_tables_) return;
        if (last_ != Last::Heading) last_ = Last::Blank;
        is_after_a_gap_ = true;
        above_.clear();
        return;
    }
    if (takes_as_units(cells) || takes_as_heading(row)) return;
    const bool is_alone = filled(cells) == 1;
    const bool is_in_a_table = !result_.tables.empty() && other_heading_.empty();
    if (is_marked || (is_in_a_table && starts_another_kind(cells))) {
        use_title();
        other_heading_ = cells;
        other_heading_.resize(std::max<size_t>(cells.size(), 1));
        other_tables_.push_back(row_text(row));
        last_ = Last::Record;
        above_ = cells;
        return;
    }
    is_title_a_record_ = false;
    if (is_in_a_table && !is_passed_over(row)) {
        add_record(row);
        is_title_a_record_ = is_alone;
    }
    if (!is_in_a_table) add_loose(cells);
    title_ = is_alone && !marks_tables_ ? cells.back() : "";
    is_after_a_gap_ = is_after_a_gap_ && is_alone;
    last_ = is_alone ? Last::Title : Last::Record;
    above_.clear();
    if (!is_in_a_table && !is_alone && std::ranges::none_of(cells, is_a_figure)) above_ = cells;
}

bool TableBuilder::takes_as_units(const Cells& cells) {
    if (last_ != Last::Heading) return false;
    static const std::set<std::string> times{"s", "sec", "seconds", "ms"};
    static const std::set<std::string> ticks{"f", "frame", "frames", "tick", "ticks"};
    const auto unit = [](const std::string& cell) { return join(words_of(cell), ""); };
    const auto is_a_unit = [&](const std::string& cell) {
        return is_a_rule(cell) || times.contains(unit(cell)) || ticks.contains(unit(cell));
    };
    if (!std::ranges::all_of(cells, is_a_unit) || filled(cells) == size_t{!cells[0].empty()}) return false;
    // A column of times must not pass for one of ticks.
    Cells& heading = result_.tables.back().heading;
    for (size_t i = 0; i < std::min(cells.size(), heading.size()); ++i) {
        if (times.contains(unit(cells[i])) && !has_word(heading[i], {"s", "sec", "seconds", "ms"}))
            heading[i] += " (" + unit(cells[i]) + ")";
    }
    last_ = Last::Record;
    above_.clear();
    return true;
}

bool TableBuilder::takes_as_heading(const CsvRow& row) {
    const bool is_first = result_.tables.empty();
    const auto is_a_number = [](const std::string& cell) { return is_a_figure(cell) && parse_number(cell); };
    const auto figures = static_cast<size_t>(std::ranges::count_if(row.cells, is_a_figure));
    // A move named "Attack" may say "Block" in a cell, but it has figures too.
    if (!is_first && last_ != Last::Blank && std::ranges::any_of(row.cells, is_a_number)) return false;
    if ((!is_first && 2 * figures >= filled(row.cells)) || !kind_.is_heading(row.cells)) return false;

    Cells heading = row.cells;
    heading.resize(std::max(row.width, last_ == Last::Heading ? above_.size() : 0));
    // A heading of two rows, with merged cells: "Advantage" over "Hit" and "Block".
    std::string group;
    for (size_t i = 0; i < heading.size() && !above_.empty(); ++i) {
        const std::string upper = i < above_.size() ? above_[i] : "";
        if (!upper.empty()) group = upper;
        if (heading[i].empty()) {
            if (last_ == Last::Heading || kind_.is_column(upper)) heading[i] = upper;
        } else if (!group.empty() && kind_.is_column(group + " " + heading[i])) {
            heading[i] = group + " " + heading[i];
        }
    }
    use_title();
    if (!is_first && result_.tables.back().rows.empty()) result_.tables.pop_back();
    if (result_.tables.empty() || result_.tables.back().heading != heading) result_.tables.push_back({heading});
    width_ = heading.size();
    above_ = heading;
    other_heading_.clear();
    last_ = Last::Heading;
    is_after_a_gap_ = false;
    return true;
}

void TableBuilder::use_title() {
    if (title_.empty()) return;
    // Straight under the records, a lone name is more likely a move with no figures, unless the heading follows it.
    const bool is_a_title = !is_title_a_record_ || is_after_a_gap_ || last_ == Last::Title;
    if (is_a_title && is_title_a_record_) {
        result_.tables.back().rows.pop_back();
        --rows_;
    }
    if (is_a_title) result_.sections.push_back({title_});
    title_.clear();
    is_title_a_record_ = false;
}

/// A heading that is not ours: distinct words and no figure, after a gap or under the same first word.
bool TableBuilder::starts_another_kind(const Cells& cells) const {
    if (marks_tables_ || last_ == Last::Heading || filled(cells) < 2 || cells[0].starts_with('#')) return false;
    const bool starts_alike = !cells[0].empty() && same_ignoring_case(cells[0], result_.tables.back().heading[0]);
    if ((!is_after_a_gap_ && !starts_alike) || std::ranges::any_of(cells, has_a_digit)) return false;
    const auto is_a_placeholder = [](const std::string& cell) {
        return is_a_rule(cell) || same_ignoring_case(cell, "n/a") || cell == "?" || cell == "—" || cell == "–";
    };
    return std::none_of(cells.begin() + 1, cells.end(), is_a_placeholder) &&
           std::set(cells.begin(), cells.end()).size() == cells.size();
}

bool TableBuilder::is_passed_over(const CsvRow& row) {
    const std::string& first = row.cells[0];
    if (first.starts_with("```")) return true;
    bool is_a_comment = false;
    if (first.starts_with('#') && !marks_tables_) {
        // A name may begin with one too. Its row has figures, and is as wide as the table.
        const bool has_figures = std::any_of(row.cells.begin() + 1, row.cells.end(), is_a_figure);
        const bool is_numbered = is_digit(first[1]);
        is_a_comment = !is_numbered && (!has_figures || (row.width < width_ && first[1] == ' '));
        if (!is_a_comment && !is_numbered) hashed_.push_back(row_text(row));
    }
    if (!is_a_comment && !is_a_summary(first)) return false;
    passed_over_.push_back(row_text(row));
    if (passed_over_.size() > kMostTableRows) refuse_too_many_rows(file_, "row");
    return true;
}

void TableBuilder::add_loose(const Cells& cells) {
    if (other_heading_.empty()) return;
    if (++rows_ > kMostTableRows) refuse_too_many_rows(file_, "row");
    for (size_t i = 1; i < cells.size(); ++i) {
        if (cells[i].empty()) continue;
        const std::string column = i < other_heading_.size() ? other_heading_[i] : fmt::format("column {}", i + 1);
        std::string& text = result_.loose[{cells[0], column}];
        text += text.empty() ? cells[i] : "; " + cells[i];
    }
}

void TableBuilder::add_record(const CsvRow& row) {
    TextTable& table = result_.tables.back();
    // A separator within a cell pushes the rest along. Tabs are not typed in cells, and editors trim a heading's last.
    const size_t last = row.cells.size() - 1;
    if (row.width > width_ && separator_ != '\t' && layout_ != RowLayout::Cells &&
        (last >= width_ || table.heading[last].empty()))
        refuse_extra_cells(row);
    if (row.cells.size() > table.heading.size()) table.heading.resize(row.cells.size());
    if (++rows_ > kMostTableRows) refuse_too_many_rows(file_, kind_.row_noun);
    packed_.clear();
    for (size_t i = 0; i < row.cells.size(); ++i) packed_.add(i, row.cells[i]);
    table.rows.push_back({row.number, result_.sections.size() - 1, packed_});
}

void TableBuilder::refuse_extra_cells(const CsvRow& row) const {
    if (layout_ == RowLayout::Lines)
        throw Error(file_.generic_string(),
                    row_text(row) + " has more cells than the heading; a |- or a rowspan may be amiss");
    throw Error(file_.generic_string(),
                marks_tables_
                    ? row_text(row) + " has more cells than the heading; write \\| for a | within a cell"
                    : fmt::format("row {} has more cells than the heading; put quotes round a cell that holds '{}'",
                                  row.number, separator_));
}

TextTables TableBuilder::finish() {
    for (const auto& [rows, what] :
         {std::pair{&passed_over_, "passed over as a comment or a total"},
          {&other_tables_, "a table with another kind of heading is not read, from"},
          {&hashed_, "a row that begins with # and has figures is read, not taken for a comment"}}) {
        if (!rows->empty()) result_.warnings.push_back(fmt::format("{}: {}", what, some_of(*rows)));
    }
    return std::move(result_);
}

}  // namespace framewise
