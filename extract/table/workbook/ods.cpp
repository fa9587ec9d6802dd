// OpenDocument 1.3, part 3, section 9: tables.
#include "core/text.h"
#include "extract/table/workbook/worksheets.h"

namespace framewise {
namespace {

bool is_a_cell(std::string_view name) {
    return name == "table-cell" || name == "covered-table-cell";
}

class OdsReader {
public:
    OdsReader(const Path& file, const WorksheetHandler& handler) : handler_(handler), budget_(file), stored_(file) {}

    void read(WorkbookPackage& package) {
        try {
            package.read("content.xml",
                         {std::bind_front(&OdsReader::open, this), std::bind_front(&OdsReader::close, this),
                          std::bind_front(&OdsReader::add, this)});
        } catch (const Error& error) {
            if (!grid_) throw;
            throw Error(error.problem().file, grid_->place() + ": " + error.problem().cause);
        }
    }

private:
    struct OdsCell {
        std::string type;
        std::string value;
        size_t repeats = 1;
        bool is_an_error = false;
        bool has_a_formula = false;
        bool is_covered = false;  ///< By a merged cell, which hides what it holds.
        std::string text{};
    };

    void open(const XmlTag& tag) {
        // A comment and a drawing hold paragraphs too.
        if (skipped_depth_ > 0 || tag.name == "annotation" || tag.name == "frame" || tag.name == "shapes") {
            ++skipped_depth_;
        } else if (tag.name == "style") {
            style_ = tag["name"];
        } else if (tag.name == "table-properties" && tag["display"] == "false") {
            hidden_styles_.insert(style_);
        } else if (tag.name == "table") {
            const std::string name(tag["name"]);
            row_ = 0;
            if (handler_.wants(name, hidden_styles_.contains(std::string(tag["style-name"]))))
                grid_.emplace(name, budget_);
        } else if (grid_) {
            open_within_a_table(tag);
        }
    }

    void open_within_a_table(const XmlTag& tag) {
        if (is_a_cell(tag.name)) {
            cell_ = {"",    std::string(tag["value"]), tag.count("number-columns-repeated", 1),
                     false, !tag["formula"].empty(),   tag.name != "table-cell"};
            // LibreOffice adds a type of its own, which is the only sign of an error.
            for (const char** pair = tag.attributes; *pair != nullptr; pair += 2) {
                if (!std::string_view(pair[0]).ends_with("value-type")) continue;
                cell_.is_an_error = cell_.is_an_error || std::string_view(pair[1]) == "error";
                cell_.type = pair[1];
            }
            grid_->add_merge(
                {row_, column_, tag.count("number-rows-spanned", 1), tag.count("number-columns-spanned", 1)});
        } else if (tag.name == "table-row") {
            grid_->start_row(row_);
            row_repeats_ = tag.count("number-rows-repeated", 1);
            column_ = 0;
        } else if (tag.name == "p") {
            is_in_a_paragraph_ = true;
            if (!cell_.text.empty()) add("\n");
        } else if (tag.name == "s" || tag.name == "tab" || tag.name == "line-break") {
            add(tag.name == "line-break" ? "\n" : " ");
        }
    }

    void add(std::string_view text) {
        if (!is_in_a_paragraph_ || skipped_depth_ > 0) return;
        stored_.spend(text.size());
        cell_.text += text;
    }

    void close(std::string_view name) {
        if (skipped_depth_ > 0) return void(--skipped_depth_);
        if (!grid_) return;
        if (name == "p") is_in_a_paragraph_ = false;
        if (is_a_cell(name)) end_cell();
        if (name == "table-row") {
            grid_->end_row(row_repeats_);
            row_ += row_repeats_;
        }
        if (name != "table") return;
        Grid grid = grid_->finish();
        grid_.reset();
        handler_.take(std::move(grid));
    }

    void end_cell() {
        const bool is_blank = cell_.is_covered || (cell_.value.empty() && trim(cell_.text).empty() &&
                                                   (!cell_.has_a_formula || !cell_.type.empty()));
        for (size_t column = column_; column < column_ + cell_.repeats && !is_blank; ++column) {
            if (cell_.is_an_error || cell_.type == "date" || cell_.type == "time") {
                grid_->add_fault(column, cell_.is_an_error ? CellFault::Error : CellFault::Date);
            } else if (!cell_.value.empty() && cell_.type != "boolean") {
                grid_->add_number(column, cell_.value);
            } else if (cell_.text.empty()) {
                grid_->add_fault(column, CellFault::NoResult);
            } else {
                grid_->add_text(column, cell_.text);
            }
            budget_.spend(0);
        }
        column_ += cell_.repeats;
    }

    const WorksheetHandler& handler_;
    CellBudget budget_;
    CellBudget stored_;  ///< Of the paragraphs as they are stored.
    std::string style_;
    std::set<std::string> hidden_styles_;
    std::optional<WorksheetGrid> grid_;  ///< Empty outside a worksheet that is wanted.
    size_t row_ = 0;
    size_t row_repeats_ = 1;
    size_t column_ = 0;
    OdsCell cell_;
    bool is_in_a_paragraph_ = false;
    int skipped_depth_ = 0;
};

}  // namespace

void read_ods_worksheets(WorkbookPackage& package, const WorksheetHandler& handler) {
    OdsReader(package.file(), handler).read(package);
}

}  // namespace framewise
