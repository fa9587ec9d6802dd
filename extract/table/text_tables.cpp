#include "extract/table/text_tables.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/encoding.h"
#include "core/error.h"
#include "core/markdown_tables.h"
#include "core/text.h"
#include "extract/table/table_builder.h"
#include "extract/table/wiki_tables.h"

namespace framewise {
namespace {

/// The separator under which one of the first rows is a heading.
std::optional<char> separator_of(std::string_view text, const TableKind& kind) {
    constexpr size_t kMostTitleRows = 200;
    for (const Quotes quotes : {Quotes::Lenient, Quotes::None}) {  // A title may hold a stray quote.
        for (const char separator : {',', ';', '\t', '|'}) {
            bool is_found = false;
            read_csv(text.substr(0, kMebibyte), {separator, quotes}, [&](const CsvRow& row) {
                is_found = kind.is_heading(row.cells);
                return !is_found && row.number < kMostTitleRows;
            });
            if (is_found) return separator;
        }
    }
    return std::nullopt;
}

/// Whether a cell looks like others that a stray quote has run together.
bool has_swallowed_cells(const std::string& cell, char separator, size_t width) {
    if (cell.find(separator) == std::string::npos) return false;
    const bool spans_rows =
        cell.find('\n') != std::string::npos && static_cast<size_t>(std::ranges::count(cell, separator)) + 1 >= width;
    return spans_rows || (separator == '\t' && cell.find_first_of("\"\n") != std::string::npos);
}

TextTables read_separated(const std::string& text, char separator, const Path& file, const TableKind& kind) {
    const auto any_row = [](const CsvRow&) { return true; };
    std::optional<bool> is_strict;
    size_t rows = 0;
    bool is_misquoted = false;
    TableBuilder builder(file, kind, RowLayout::Separated, separator);
    const bool is_whole = read_csv(text, {separator}, [&](const CsvRow& row) {
        const auto is_suspect = [&](const std::string& cell) {
            return has_swallowed_cells(cell, separator, builder.width());
        };
        if (std::ranges::any_of(row.cells, is_suspect)) {
            if (!is_strict) is_strict = read_csv(text, {separator, Quotes::Strict}, any_row);
            // Two stray quotes can pass for a pair, but no spreadsheet's cell holds a row of tabs.
            is_misquoted = !*is_strict || separator == '\t';
            if (is_misquoted) return false;
        }
        builder.add(row);
        rows = row.number;
        return true;
    });
    if (is_whole && !is_misquoted) return builder.finish();
    if (separator != '\t' && separator != '|')
        throw Error(file.generic_string(), fmt::format("cut short, or a quote in row {} is never closed", rows + 1));

    // Spreadsheets quote a cell between tabs as they do in CSV. Other programs never do, and a quote is then text.
    TableBuilder unquoted(file, kind, RowLayout::Separated, separator);
    read_csv(text, {separator, Quotes::None}, [&](const CsvRow& row) {
        unquoted.add(row);
        return true;
    });
    TextTables tables = unquoted.finish();
    tables.warnings.push_back(
        fmt::format("a quote in row {} does not enclose one cell, so every quote is read as text", rows + 1));
    return tables;
}

}  // namespace

std::string read_table_text(const Path& file, const std::string& encoding, std::vector<std::string>& warnings) {
    std::string bytes = read_bytes(file, kMostTableBytes);
    if (bytes.starts_with("\xD0\xCF\x11\xE0"))
        throw Error(file.generic_string(),
                    "this is an .xls workbook, or one with a password; save it as .xlsx with none, or as CSV");
    std::string text = decode_table(std::move(bytes), encoding, file, warnings);
    if (text.find('\0') != std::string::npos)
        throw Error(file.generic_string(), "it holds binary data; if it is text, give its --encoding");
    return text;
}

bool is_json_table(std::string_view text, const Path& file) {
    const std::string_view start = trim(text);
    if (extension_of(file) == ".json") return true;
    if (start.starts_with("{{") && !has_wiki_table(text))
        throw Error(
            file.generic_string(),
            "this is a wiki's page of templates, with no table; expand it with the wiki's Special:ExpandTemplates");
    return (start.starts_with('{') || (start.starts_with('[') && start.ends_with(']'))) && !has_wiki_table(text);
}

TextTables read_text_tables(const std::string& text, const Path& file, const TableKind& kind) {
    if (has_wiki_table(text)) {
        GridTables found(file, kind);
        read_wiki_tables(text, file, std::bind_front(&GridTables::add, &found));
        TextTables tables = found.finish();
        // A cell of a CSV may begin a line so too.
        if (!tables.tables.empty() || !separator_of(text, kind)) return tables;
    }
    const std::optional<char> separator = separator_of(text, kind);
    const bool is_markdown = extension_of(file) == ".md" || extension_of(file) == ".markdown";
    if (is_markdown || separator.value_or('|') == '|') {
        TableBuilder builder(file, kind, RowLayout::Separated, '|');
        read_markdown_tables(text, {std::bind_front(&TableBuilder::start_table, &builder),
                                    std::bind_front(&TableBuilder::add, &builder)});
        if (TextTables tables = builder.finish(); !tables.tables.empty()) return tables;
    }
    return separator ? read_separated(text, *separator, file, kind) : TextTables{};
}

void refuse_too_many_rows(const Path& file, const std::string& row_noun) {
    throw Error(file.generic_string(), fmt::format("more than the limit of {}", counted(kMostTableRows, row_noun)));
}

}  // namespace framewise
