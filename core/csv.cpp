#include "core/csv.h"

#include <algorithm>
#include <exception>

#include <csv.h>

#include "core/text.h"

namespace framewise {
namespace {

constexpr std::string_view kFormulaStarts = "=+-@";

/// libcsv's parser, and what its callbacks need. An exception must not pass through its C frames.
class RowReader {
public:
    RowReader(const CsvDialect& dialect, const CsvRowHandler& take) : take_(take) {
        csv_init(&parser_, dialect.quotes == Quotes::Strict ? CSV_REPALL_NL | CSV_STRICT : CSV_REPALL_NL);
        csv_set_delim(&parser_, static_cast<unsigned char>(dialect.separator));
        if (dialect.quotes == Quotes::None) csv_set_quote(&parser_, 0);
    }
    ~RowReader() { csv_free(&parser_); }
    RowReader(const RowReader&) = delete;
    RowReader& operator=(const RowReader&) = delete;

    bool read(std::string_view text) {
        constexpr size_t kBlockBytes = 16'384;  // So that little is read past the row that ends the reading.
        bool is_sound = true;
        for (size_t at = 0; at < text.size() && is_sound && goes_on_; at += kBlockBytes) {
            const std::string_view block = text.substr(at, kBlockBytes);
            is_sound = csv_parse(&parser_, block.data(), block.size(), end_cell, end_row, this) == block.size();
        }
        csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI);
        if (is_sound && goes_on_) is_sound = csv_fini(&parser_, end_cell, end_row, this) == 0;
        if (thrown_) std::rethrow_exception(thrown_);
        return is_sound;
    }

private:
    static void end_cell(void* bytes, size_t size, void* self) {
        CsvRow& row = static_cast<RowReader*>(self)->row_;
        std::string_view cell = size > 0 ? trim({static_cast<const char*>(bytes), size}) : "";
        if (++row.width > kMostCsvColumns || cell.empty()) return;
        if (cell[0] == '\'' && cell.find_first_of(kFormulaStarts) == 1) cell.remove_prefix(1);
        row.cells.resize(row.width - 1);
        row.cells.emplace_back(cell);
    }

    static void end_row(int /*terminator*/, void* self) {
        RowReader& reader = *static_cast<RowReader*>(self);
        ++reader.row_.number;
        try {
            reader.goes_on_ = reader.goes_on_ && reader.take_(reader.row_);
        } catch (...) {
            reader.thrown_ = std::current_exception();
            reader.goes_on_ = false;
        }
        reader.row_.cells.clear();
        reader.row_.width = 0;
    }

    const CsvRowHandler& take_;
    csv_parser parser_{};
    CsvRow row_;
    bool goes_on_ = true;
    std::exception_ptr thrown_;
};

}  // namespace

bool read_csv(std::string_view text, const CsvDialect& dialect, const CsvRowHandler& take) {
    return RowReader(dialect, take).read(text);
}

std::string csv_line(const std::vector<std::string>& row) {
    std::vector<std::string> cells;
    for (const std::string& written : row) {
        std::string cell(trim(one_line(written)));
        const bool is_plain_number = parse_number(cell) && cell.find_first_not_of("-.0123456789") == std::string::npos;
        if (cell.find_first_of(kFormulaStarts) == 0 && !is_plain_number) cell.insert(0, "'");
        if (cell.find_first_of(",;\"") != std::string::npos) {
            std::string quoted(2 * cell.size() + 2, '\0');
            quoted.resize(csv_write(quoted.data(), quoted.size(), cell.data(), cell.size()));
            cell = quoted;
        }
        cells.push_back(cell);
    }
    return join(cells, ",") + "\r\n";
}

std::string csv_text(const std::vector<std::vector<std::string>>& rows) {
    std::string text = "\xEF\xBB\xBF";
    for (const std::vector<std::string>& row : rows) text += csv_line(row);
    return text;
}

}  // namespace framewise
