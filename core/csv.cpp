#include "core/csv.h"

#include <algorithm>

#include <csv.h>
#include <fmt/core.h>

#include "core/error.h"
#include "core/text.h"

namespace framewise {
namespace {

constexpr size_t kMostTitleRows = 50;

using Cells = std::vector<std::string>;

struct Split {
    std::vector<Cells> rows{1};
    bool whole = true;
};

Split split_rows(std::string_view text, char separator) {
    const auto end_cell = [](void* bytes, size_t size, void* result) {
        const std::string_view cell = size > 0 ? std::string_view(static_cast<const char*>(bytes), size) : "";
        static_cast<Split*>(result)->rows.back().emplace_back(trim(cell));
    };
    const auto end_row = [](int /*terminator*/, void* result) { static_cast<Split*>(result)->rows.emplace_back(); };
    Split result;
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_parse(&parser, text.data(), text.size(), end_cell, end_row, &result);
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    result.whole = csv_fini(&parser, end_cell, end_row, &result) == 0;
    csv_free(&parser);
    for (Cells& row : result.rows) {
        while (!row.empty() && row.back().empty()) row.pop_back();
    }
    return result;
}

/// A comment, a code fence, a total, or straight under the heading a rule or a row of units.
bool is_no_record(const Cells& row, bool follows_heading) {
    const std::string& first = row.front();
    if (first.starts_with('#') || first.starts_with("```")) return true;
    if (same_ignoring_case(first, "total") || same_ignoring_case(first, "sum")) return true;
    const auto is_unit = [](const std::string& cell) {
        const std::string word = join(words_of(cell), "");
        return cell.find_first_not_of("-:= ") == std::string::npos || word == "s" || word == "seconds";
    };
    return follows_heading && std::ranges::all_of(row, is_unit);
}

}  // namespace

CsvTable parse_csv(const std::string& text, const Path& file, const std::function<bool(const Cells&)>& is_heading) {
    for (const char separator : {',', ';', '\t', '|'}) {
        auto [rows, whole] = split_rows(text, separator);
        const auto titles_end = rows.begin() + static_cast<std::ptrdiff_t>(std::min(rows.size(), kMostTitleRows));
        const auto heading = std::find_if(rows.begin(), titles_end, is_heading);
        if (heading == titles_end) continue;
        if (!whole)
            throw Error(file.string(), fmt::format("cut short, or a quote in row {} is never closed", rows.size()));
        CsvTable table{*heading, {}};
        for (auto row = heading + 1; row != rows.end(); ++row) {
            const auto number = static_cast<size_t>(row - rows.begin()) + 1;
            if (row->empty() || *row == table.heading || is_no_record(*row, row == heading + 1)) continue;
            if (row->size() > table.heading.size()) {
                throw Error(
                    file.string(),
                    fmt::format("row {} has more cells than the heading; put quotes round a cell that holds '{}'",
                                number, separator));
            }
            row->resize(table.heading.size());
            table.rows.push_back({number, *row});
        }
        return table;
    }
    return {};
}

std::string csv_text(const std::vector<std::vector<std::string>>& rows) {
    std::string text = "\xEF\xBB\xBF";
    for (const std::vector<std::string>& row : rows) {
        std::vector<std::string> cells;
        for (const std::string& written : row) {
            std::string cell(trim(one_line(written)));
            const bool is_plain_number =
                parse_number(cell) && cell.find_first_not_of("-.0123456789") == std::string::npos;
            if (cell.find_first_of("=+-@") == 0 && !is_plain_number) cell.insert(0, "'");
            if (cell.find_first_of(",;\"") != std::string::npos) {
                std::string quoted(2 * cell.size() + 2, '\0');
                quoted.resize(csv_write(quoted.data(), quoted.size(), cell.data(), cell.size()));
                cell = quoted;
            }
            cells.push_back(cell);
        }
        text += join(cells, ",") + "\r\n";
    }
    return text;
}

}  // namespace framewise
