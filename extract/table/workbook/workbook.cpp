#include "extract/table/workbook/workbook.h"

#include "core/text.h"
#include "extract/table/workbook/worksheets.h"

namespace framewise {

bool is_a_workbook(const Path& file) {
    constexpr std::string_view kZipStart = "PK\x03\x04";
    require_file(file, kMostTableBytes);
    return read_head(file, kZipStart.size()) == kZipStart;
}

TextTables read_workbook_tables(const Path& file, const TableKind& kind, const std::string& worksheet) {
    constexpr size_t kMostWorksheets = 1000;
    WorkbookPackage package(file);
    GridTables found(file, kind);
    std::vector<std::string> names;
    std::vector<std::string> hidden;
    bool is_found = worksheet.empty();
    const auto wants = [&](const std::string& name, bool is_hidden) {
        if (names.size() == kMostWorksheets)
            throw Error(file.generic_string(), "more than the limit of " + counted(kMostWorksheets, "worksheet"));
        names.push_back(name);
        if (worksheet.empty() && is_hidden) hidden.push_back(name);
        const bool is_named = same_ignoring_case(trim(name), trim(worksheet));
        is_found = is_found || is_named;
        return worksheet.empty() ? !is_hidden : is_named;
    };
    const WorksheetHandler handler{wants, std::bind_front(&GridTables::add, &found)};
    if (package.has("content.xml")) {
        read_ods_worksheets(package, handler);
    } else if (package.has("_rels/.rels")) {
        read_xlsx_worksheets(package, handler);
    } else {
        throw Error(file.generic_string(), "this is a zip file, and not an .xlsx or an .ods workbook");
    }
    if (!is_found) throw Error(file.generic_string(), unknown_name("worksheet", worksheet, names));
    TextTables tables = found.finish();
    if (!hidden.empty())
        tables.warnings.push_back("a hidden worksheet is read only if it is asked for by name: " + some_of(hidden));
    return tables;
}

}  // namespace framewise
