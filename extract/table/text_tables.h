// Tables as people save them, with titles, comments, units and totals, and several to a file.
#pragma once

#include <functional>

#include "core/csv.h"
#include "core/error.h"
#include "core/files.h"
#include "core/signals/frame_sheet.h"

namespace framewise {

constexpr std::uintmax_t kMostTableBytes = 64 * kMebibyte;
constexpr size_t kMostTableRows = 200'000;

struct TableRow {
    size_t number = 0;   ///< Counted from 1, as a spreadsheet shows it.
    size_t section = 0;  ///< Its place in `TextTables::sections`.
    TextCells cells{};
};

struct TextTable {
    std::vector<std::string> heading;  ///< Empty for a column that has no name.
    std::vector<TableRow> rows{};
    std::string place{};  ///< Its worksheet or its line, in a file that has those.
};

struct TextTables {
    std::vector<TextTable> tables{};
    std::vector<std::vector<std::string>> sections{{}};  ///< The titles over some rows, outermost first.
    LooseCells loose{};                                  ///< What the tables of other kinds hold.
    std::vector<std::string> warnings{};
    std::vector<std::string> unread{};  ///< The places that hold no table of the kind.
};

/// The kind of table that is looked for.
struct TableKind {
    std::string row_noun;  ///< "move".
    std::function<bool(const std::vector<std::string>&)> is_heading;
    std::function<bool(const std::string&)> is_column;  ///< Whether one cell of a heading is known.
};

/// The file as UTF-8; see `decode_table`. Throws an `Error`, also for binary data.
[[nodiscard]] std::string read_table_text(const Path& file, const std::string& encoding,
                                          std::vector<std::string>& warnings);

[[nodiscard]] bool is_json_table(std::string_view text, const Path& file);

/// CSV, TSV, Markdown or MediaWiki. Every table of that kind, each under its own heading; none if there is no such
/// heading. Throws an `Error` for an open quote, for a row with more cells than its heading, and as soon as there are
/// too many rows.
[[nodiscard]] TextTables read_text_tables(const std::string& text, const Path& file, const TableKind& kind);

/// Runs the work, and names the place, if there is one, in any `Error` from it.
template <typename Work>
decltype(auto) within(const std::string& place, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const Error& error) {
        if (place.empty()) throw;
        throw Error(error.problem().file, place + ": " + error.problem().cause);
    }
}

[[noreturn]] void refuse_too_many_rows(const Path& file, const std::string& row_noun);

}  // namespace framewise
