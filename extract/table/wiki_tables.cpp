#include "extract/table/wiki_tables.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/table/wiki_text.h"

namespace framewise {
namespace {

/// The number after `rowspan=` or `colspan=`; 1 without it.
size_t span_in(std::string_view attributes, std::string_view name) {
    constexpr double kMostSpan = 1000;  // As in HTML.
    const std::vector<std::string> words = words_of(lower(attributes));
    const auto found = std::ranges::find(words, name);
    if (words.end() - found < 2) return 1;
    return static_cast<size_t>(std::clamp(parse_number(*(found + 1)).value_or(1), 1.0, kMostSpan));
}

/// A table may be indented with colons.
bool opens_a_table(std::string_view line) {
    return line.substr(std::min(line.find_first_not_of(": \t"), line.size())).starts_with("{|");
}

struct WikiCell {
    std::string attributes;
    std::string markup;
};

struct OpenTable {
    Grid grid;
    size_t line = 0;      ///< On which it opens.
    size_t row_line = 0;  ///< On which the row that is being read begins.
    size_t rows = 0;
    std::vector<WikiCell> cells{};
    std::vector<size_t> free_from{};  ///< For each column, the first row that no cell above reaches into.
    std::vector<std::string> templated{};
};

class WikiReader {
public:
    WikiReader(const Path& file, const std::function<void(Grid)>& take) : file_(file), take_(take), budget_(file) {}

    void read(std::string_view text) {
        while (!text.empty()) {
            const size_t length = std::min(text.find('\n'), text.size());
            ++line_;
            read_line(trim(text.substr(0, length)));
            text.remove_prefix(std::min(length + 1, text.size()));
        }
        if (template_depth_ > 0) fail(template_line_, "a template's {{ is never closed");
        if (!open_.empty()) fail(open_.back().line, "cut short: the table that opens here is never closed with |}");
    }

private:
    [[noreturn]] void fail(size_t line, const std::string& cause) const {
        throw Error(file_.generic_string(), fmt::format("line {}: {}", line, cause));
    }

    void read_line(std::string_view line) {
        // A template's own lines begin with bars too.
        if (template_depth_ > 0) {
            continue_cell(line);
            return follow_templates(line);
        }
        if (opens_a_table(line)) {
            open_table();
        } else if (open_.empty()) {
            return read_title(line);
        } else if (line.starts_with("|}")) {
            close_table();
        } else if (line.starts_with("|-") || line.starts_with("|+")) {
            read_mark(line);
        } else if (line.starts_with('|') || line.starts_with('!')) {
            add_cells(line);
        } else {
            continue_cell(line);
        }
        if (!open_.empty()) follow_templates(line);
    }

    void follow_templates(std::string_view line) {
        for (size_t at = line.find_first_of("{}"); at < line.size(); at = line.find_first_of("{}", at + 1)) {
            if (at + 1 == line.size() || line[at + 1] != line[at]) continue;
            if (template_depth_ == 0) template_line_ = line_;
            template_depth_ = std::max(template_depth_ + (line[at++] == '{' ? 1 : -1), 0);
        }
    }

    void read_title(std::string_view line) {
        constexpr size_t kDeepest = 6;
        const size_t level = line.find_first_not_of('=');
        if (level == 0 || level > kDeepest || !line.ends_with('=')) return;
        titles_.resize(level - 1);
        titles_.push_back(shown_text(line.substr(level, line.find_last_not_of('=') + 1 - level)));
    }

    void open_table() {
        if (open_.size() == kMostWikiDepth)
            fail(line_, fmt::format("tables are nested past the limit of {}", kMostWikiDepth));
        open_.push_back({{fmt::format("the table at line {}", line_), titles_, true}, line_});
    }

    void close_table() {
        end_row();
        OpenTable table = std::move(open_.back());
        open_.pop_back();
        if (!table.templated.empty())
            table.grid.warnings.push_back("a template is not expanded, and its cell gives no figure: line " +
                                          some_of(table.templated));
        take_(std::move(table.grid));
    }

    void read_mark(std::string_view line) {
        if (line.size() > 2 && line[2] >= '0' && line[2] <= '9' && (line[1] == '-' || !open_.back().cells.empty()))
            fail(line_, fmt::format(R"(a wiki takes "{}" for a {}, and not for a sign; write "| {}")",
                                    line.substr(0, 2), line[1] == '-' ? "new row" : "caption", line.substr(1, 2)));
        if (line[1] == '-') return end_row();
        open_.back().grid.titles.push_back(shown_text(cell_of(line.substr(2)).markup));
    }

    static WikiCell cell_of(std::string_view text) {
        const size_t bar = find_outside_brackets(text, "|");
        if (bar == std::string_view::npos) return {"", std::string(text)};
        return {std::string(text.substr(0, bar)), std::string(text.substr(bar + 1))};
    }

    void add_cells(std::string_view line) {
        OpenTable& table = open_.back();
        if (table.cells.empty()) table.row_line = line_;
        const std::string cells = line[0] == '!' ? with_replaced(std::string(line), "!!", "||") : std::string(line);
        for (size_t at = 1; at <= cells.size();) {
            const size_t end = std::min(find_outside_brackets(cells, "||", at), cells.size());
            const WikiCell& cell = table.cells.emplace_back(cell_of(std::string_view(cells).substr(at, end - at)));
            // The wiki would drop what is before the bar, and so the cells after it would move along.
            if (!trim(cell.attributes).empty() && cell.attributes.find_first_of("={") == std::string::npos &&
                trim(cell.attributes) != "nowrap")
                fail(line_, fmt::format(R"(a single | makes "{}" a cell's style; write || between cells)",
                                        trim(cell.attributes).substr(0, 40)));
            if (table.cells.size() > kMostCsvColumns)
                fail(line_, fmt::format("past the limit of {} columns", kMostCsvColumns));
            at = end + 2;
        }
    }

    void continue_cell(std::string_view line) {
        OpenTable& table = open_.back();
        if (!table.cells.empty()) {
            table.cells.back().markup.append("\n").append(line);
        } else if (line.starts_with("{{")) {
            table.templated.push_back(std::to_string(line_));  // It stands for whole rows.
        }
    }

    void end_row() {
        OpenTable& table = open_.back();
        if (table.cells.empty()) return;
        GridRow row{table.rows++, table.row_line};
        size_t column = 0;
        for (const WikiCell& cell : std::exchange(table.cells, {})) {
            while (column < table.free_from.size() && table.free_from[column] > row.place) ++column;
            const MergedArea area{row.place, column, span_in(cell.attributes, "rowspan"),
                                  span_in(cell.attributes, "colspan")};
            const std::string text = shown_text(cell.markup);
            if (text.find("{{") != std::string::npos &&
                (table.templated.empty() || table.templated.back() != std::to_string(row.number)))
                table.templated.push_back(std::to_string(row.number));
            budget_.add(row, column, text);
            budget_.add(table.grid, area);
            budget_.spend(area.columns - 1);
            column += area.columns;
            table.free_from.resize(std::max(table.free_from.size(), column));
            std::fill_n(table.free_from.begin() + static_cast<std::ptrdiff_t>(area.column), area.columns,
                        row.place + area.rows);
        }
        budget_.add(table.grid, std::move(row));
    }

    const Path& file_;
    const std::function<void(Grid)>& take_;
    CellBudget budget_;
    size_t line_ = 0;
    int template_depth_ = 0;
    size_t template_line_ = 0;  ///< On which the outermost open one began.
    std::vector<std::string> titles_;
    std::vector<OpenTable> open_;
};

}  // namespace

bool has_wiki_table(std::string_view text) {
    for (size_t at = text.find("{|"); at != std::string_view::npos; at = text.find("{|", text.find('\n', at))) {
        const size_t start = text.rfind('\n', at) + 1;
        if (opens_a_table(text.substr(start, at + 2 - start))) return true;
    }
    return false;
}

void read_wiki_tables(std::string_view text, const Path& file, const std::function<void(Grid)>& take) {
    WikiReader(file, take).read(without_hidden_text(text));
}

}  // namespace framewise
