#include <algorithm>
#include <utility>

#include <xlsxwriter.h>

#include "core/error.h"
#include "core/text.h"
#include "reference/sheets/table_formats.h"

namespace framewise {
namespace {

class XlsxWriter {
public:
    XlsxWriter(Path file, const Path& draft) : file_(std::move(file)) {
        lxw_workbook_options options{};
        options.constant_memory = LXW_TRUE;
        workbook_ = workbook_new_opt(draft.generic_string().c_str(), &options);
        if (workbook_ == nullptr) require(LXW_ERROR_MEMORY_MALLOC_FAILED);
        // A fixed date, so that the same sheet gives the same bytes.
        lxw_doc_properties properties{};
        properties.created = 946'684'800;
        workbook_set_properties(workbook_, &properties);
    }
    ~XlsxWriter() {
        if (workbook_ != nullptr) lxw_workbook_free(workbook_);
    }
    XlsxWriter(const XlsxWriter&) = delete;
    XlsxWriter& operator=(const XlsxWriter&) = delete;

    void write(const WrittenTable& table) {
        lxw_worksheet* const sheet = workbook_add_worksheet(workbook_, nullptr);
        if (sheet == nullptr) require(LXW_ERROR_CREATING_TMPFILE);
        lxw_format* const bold = workbook_add_format(workbook_);
        format_set_bold(bold);
        // As text, so that a spreadsheet does not take "3-5" for a date when the cell is edited.
        lxw_format* const text = workbook_add_format(workbook_);
        format_set_num_format(text, "@");
        lxw_format* const with_a_sign = workbook_add_format(workbook_);
        format_set_num_format(with_a_sign, "+0;-0;0");
        const std::vector<ReportColumn>& columns = table.columns;
        worksheet_freeze_panes(sheet, 1, 0);
        for (size_t place = 0; place < columns.size(); ++place) {
            const auto column = static_cast<lxw_col_t>(place);
            worksheet_set_column(sheet, column, column, width_of(columns[place], table.rows), nullptr);
            write_text(sheet, 0, column, columns[place].heading, bold);
        }
        for (lxw_row_t row = 1; row <= table.rows; ++row) {
            for (size_t place = 0; place < columns.size(); ++place) {
                const auto column = static_cast<lxw_col_t>(place);
                const std::string cell = columns[place].text_of(row - 1);
                const bool is_a_figure =
                    columns[place].holds_figures && cell.find_first_not_of("+-0123456789") == std::string::npos;
                if (const std::optional<double> figure = is_a_figure ? parse_number(cell) : std::nullopt) {
                    require(
                        worksheet_write_number(sheet, row, column, *figure, cell[0] == '+' ? with_a_sign : nullptr));
                } else if (!cell.empty()) {
                    write_text(sheet, row, column, cell, text);
                }
            }
        }
        require(workbook_close(std::exchange(workbook_, nullptr)));
    }

private:
    /// In characters, by its first rows.
    static double width_of(const ReportColumn& column, size_t rows) {
        constexpr size_t kRowsToGoBy = 100;
        constexpr size_t kWidest = 40;
        size_t width = column.heading.size();
        for (size_t row = 0; row < std::min(rows, kRowsToGoBy); ++row)
            width = std::max(width, column.text_of(row).size());
        return static_cast<double>(std::min(width, kWidest) + 2);
    }

    void write_text(lxw_worksheet* sheet, lxw_row_t row, lxw_col_t column, const std::string& text,
                    lxw_format* format) const {
        // A spreadsheet reads _x0041_ as a letter. The library takes a text within <r> and </r> for its own XML.
        std::string plain = with_replaced(one_line(text), "_x00", "_x005F_x00");
        if (plain.starts_with("<r>")) plain.insert(0, " ");
        require(worksheet_write_string(sheet, row, column, plain.c_str(), format));
    }

    void require(lxw_error status) const {
        if (status != LXW_NO_ERROR)
            throw Error(file_.generic_string(), std::string("cannot be written: ") + lxw_strerror(status));
    }

    Path file_;
    lxw_workbook* workbook_ = nullptr;
};

}  // namespace

void write_table_xlsx(const WrittenTable& table, const Path& file) {
    write_atomically_with(file, [&](const Path& draft) { XlsxWriter(file, draft).write(table); });
}

}  // namespace framewise
