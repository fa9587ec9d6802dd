// ECMA-376, part 1, section 18: SpreadsheetML.
#include <algorithm>
#include <charconv>
#include <utility>

#include "core/text.h"
#include "extract/table/workbook/worksheets.h"

namespace framewise {
namespace {

struct Relation {
    std::string kind;  ///< The end of its type, such as "worksheet".
    std::string part;
};

/// What a part refers to, by id. The package's own are those of "".
std::map<std::string, Relation> relations_of(WorkbookPackage& package, const Path& part) {
    std::map<std::string, Relation> relations;
    const Path list = part.parent_path() / "_rels" / (part.filename().string() + ".rels");
    package.read(list.generic_string(), {[&](const XmlTag& tag) {
                     if (tag.name != "Relationship") return;
                     const Path target = (part.parent_path() / tag["Target"]).lexically_normal().relative_path();
                     relations[std::string(tag["Id"])] = {Path(tag["Type"]).filename().string(),
                                                          target.generic_string()};
                 }});
    return relations;
}

std::string part_of_kind(const std::map<std::string, Relation>& relations, std::string_view kind) {
    const auto found = std::ranges::find_if(relations, [&](const auto& each) { return each.second.kind == kind; });
    return found == relations.end() ? "" : found->second.part;
}

/// A character that XML cannot hold is written `_x000D_`, and an underscore that would begin one as `_x005F_`.
std::string without_escapes(std::string text) {
    constexpr size_t kLength = 7;
    for (size_t at = text.find("_x00"); at != std::string::npos; at = text.find("_x00", at + 1)) {
        unsigned char code = 0;
        if (at + kLength > text.size() || text[at + kLength - 1] != '_') continue;
        const char* const end = &text[at + kLength - 1];
        if (std::from_chars(&text[at + 2], end, code, 16).ptr == end && (code < ' ' || code == '_'))
            text.replace(at, kLength, 1, code == '_' ? '_' : ' ');
    }
    return text;
}

/// The text within `<t>` and `<v>`, without the readings that are printed over Japanese.
class ValueText {
public:
    explicit ValueText(CellBudget& budget) : budget_(budget) {}

    void open(std::string_view name) {
        is_a_reading_ = is_a_reading_ || name == "rPh";
        is_within_ = !is_a_reading_ && (name == "t" || name == "v");
    }
    void close(std::string_view name) {
        is_within_ = false;
        is_a_reading_ = is_a_reading_ && name != "rPh";
    }
    void add(std::string_view text) {
        if (!is_within_) return;
        budget_.spend(text.size());
        text_ += text;
    }
    std::string take() { return without_escapes(std::exchange(text_, {})); }

private:
    CellBudget& budget_;
    std::string text_;
    bool is_within_ = false;
    bool is_a_reading_ = false;
};

std::vector<std::string> shared_texts(WorkbookPackage& package, const std::string& part) {
    std::vector<std::string> texts;
    if (part.empty() || !package.has(part)) return texts;
    CellBudget budget(package.file());
    ValueText value(budget);
    package.read(part, {[&](const XmlTag& tag) { value.open(tag.name); },
                        [&](std::string_view name) {
                            value.close(name);
                            if (name != "si") return;
                            budget.spend(sizeof(void*));
                            texts.push_back(value.take());
                        },
                        std::bind_front(&ValueText::add, &value)});
    return texts;
}

/// Whether a number format has a day, a month, a year or an hour outside its quotes and brackets.
bool shows_a_date(std::string_view code) {
    for (size_t at = 0; at < code.size(); ++at) {
        const char c = code[at];
        if (c == '"' || c == '[') at = std::min(code.find(c == '[' ? ']' : '"', at + 1), code.size());
        if (c == '\\' || c == '_' || c == '*') ++at;
        if (std::string_view("dmyhDMYH").find(c) != std::string_view::npos) return true;
    }
    return false;
}

/// What a number is shown as.
enum class NumberStyle { Plain, Date, Milliseconds };

NumberStyle style_of(std::string_view code) {
    if (shows_a_date(code)) return NumberStyle::Date;
    return has_word(code, {"ms"}) ? NumberStyle::Milliseconds : NumberStyle::Plain;
}

/// For each of the cells' styles.
std::vector<NumberStyle> number_styles(WorkbookPackage& package, const std::string& part) {
    std::vector<NumberStyle> styles;
    if (part.empty() || !package.has(part)) return styles;
    std::map<size_t, NumberStyle> own_formats;
    bool is_of_cells = false;
    const auto open = [&](const XmlTag& tag) {
        const size_t id = tag.count("numFmtId", 0);
        if (tag.name == "numFmt") own_formats.try_emplace(id, style_of(tag["formatCode"]));
        if (tag.name == "cellXfs") is_of_cells = true;
        if (tag.name != "xf" || !is_of_cells) return;
        const bool is_built_in =
            (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
        styles.push_back(
            own_formats.try_emplace(id, is_built_in ? NumberStyle::Date : NumberStyle::Plain).first->second);
    };
    package.read(part, {open, [&](std::string_view name) { is_of_cells = is_of_cells && name != "cellXfs"; }});
    return styles;
}

/// The row and the column of "C4", from 0.
std::optional<std::pair<size_t, size_t>> place_of(std::string_view address) {
    constexpr size_t kMostLetters = 3;
    const size_t letters = address.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    std::uint32_t row = 0;
    if (letters == 0 || letters > kMostLetters) return std::nullopt;
    std::from_chars(address.begin() + letters, address.end(), row);
    size_t column = 0;
    for (const char letter : address.substr(0, letters)) column = 26 * column + static_cast<size_t>(letter - 'A' + 1);
    if (row == 0) return std::nullopt;
    return std::pair{size_t{row} - 1, column - 1};
}

class XlsxWorksheet {
public:
    XlsxWorksheet(const Path& file, const std::vector<std::string>& texts, const std::vector<NumberStyle>& styles,
                  WorksheetGrid& grid)
        : file_(file), texts_(texts), styles_(styles), grid_(grid), stored_(file), value_(stored_) {}

    XmlHandler handler() {
        return {std::bind_front(&XlsxWorksheet::open, this), std::bind_front(&XlsxWorksheet::close, this),
                std::bind_front(&ValueText::add, &value_)};
    }

private:
    void open(const XmlTag& tag) {
        value_.open(tag.name);
        if (tag.name == "c") {
            if (const auto place = place_of(tag["r"])) column_ = place->second;
            type_ = tag["t"];
            const size_t style = tag.count("s", 0);
            style_ = style < styles_.size() ? styles_[style] : NumberStyle::Plain;
            has_a_formula_ = false;
        } else if (tag.name == "f") {
            has_a_formula_ = true;
        } else if (tag.name == "row") {
            row_number_ = std::max<size_t>(tag.count("r", row_number_ + 1), 1);
            grid_.start_row(row_number_ - 1);
            column_ = 0;
        } else if (tag.name == "mergeCell") {
            const std::string_view range = tag["ref"];
            const auto first = place_of(range);
            const auto last = place_of(range.substr(range.find(':') + 1));
            if (first && last && last->first >= first->first && last->second >= first->second)
                grid_.add_merge(
                    {first->first, first->second, last->first - first->first + 1, last->second - first->second + 1});
        }
    }

    void close(std::string_view name) {
        value_.close(name);
        if (name == "c") add_cell(column_++, value_.take());
        if (name == "row") grid_.end_row();
    }

    void add_cell(size_t column, const std::string& value) {
        if (value.empty()) {
            if (has_a_formula_ && type_ != "str") grid_.add_fault(column, CellFault::NoResult);
        } else if (type_ == "s") {
            const double index = parse_number(value).value_or(-1);
            const bool is_listed = index >= 0 && index < static_cast<double>(texts_.size());
            if (!is_listed)
                throw Error(file_.generic_string(), "damaged: a cell in row " + std::to_string(row_number_) +
                                                        " refers to a text that is missing");
            grid_.add_text(column, texts_[static_cast<size_t>(index)]);
        } else if (type_ == "b") {
            grid_.add_text(column, value == "0" ? "FALSE" : "TRUE");
        } else if (type_ == "str" || type_ == "inlineStr") {
            grid_.add_text(column, value);
        } else if (type_ == "e" || type_ == "d" || style_ == NumberStyle::Date) {
            grid_.add_fault(column, type_ == "e" ? CellFault::Error : CellFault::Date);
        } else if (style_ == NumberStyle::Milliseconds) {
            grid_.add_text(column, value + " ms");
        } else {
            grid_.add_number(column, value);
        }
    }

    const Path& file_;
    const std::vector<std::string>& texts_;
    const std::vector<NumberStyle>& styles_;
    WorksheetGrid& grid_;
    CellBudget stored_;  ///< Of the values as they are stored.
    ValueText value_;
    size_t row_number_ = 0;
    // Of the cell that is being read.
    size_t column_ = 0;
    std::string type_;
    NumberStyle style_ = NumberStyle::Plain;
    bool has_a_formula_ = false;
};

}  // namespace

void read_xlsx_worksheets(WorkbookPackage& package, const WorksheetHandler& handler) {
    const std::string workbook = part_of_kind(relations_of(package, ""), "officeDocument");
    if (!workbook.ends_with("workbook.xml"))
        throw Error(package.file().generic_string(), "not a workbook that can be read; save it as .xlsx or .ods");
    std::map<std::string, Relation> relations = relations_of(package, workbook);
    std::vector<std::pair<std::string, std::string>> wanted;  // Each one's name and part.
    package.read(workbook, {[&](const XmlTag& tag) {
                     if (tag.name != "sheet") return;
                     const std::string name(tag["name"]);
                     const Relation& relation = relations[std::string(tag["id"])];
                     if (relation.kind != "chartsheet" && handler.wants(name, has_word(tag["state"], {"hidden"})))
                         wanted.emplace_back(name, relation.part);
                 }});
    const std::vector<std::string> texts = shared_texts(package, part_of_kind(relations, "sharedStrings"));
    const std::vector<NumberStyle> styles = number_styles(package, part_of_kind(relations, "styles"));
    CellBudget budget(package.file());
    for (const auto& worksheet : wanted) {
        WorksheetGrid grid(worksheet.first, budget);
        XlsxWorksheet reader(package.file(), texts, styles, grid);
        within(grid.place(), [&] { package.read(worksheet.second, reader.handler()); });
        handler.take(grid.finish());
    }
}

}  // namespace framewise
