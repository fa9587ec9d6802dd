#include "pipeline/diff.h"

#include "core/json_stream.h"
#include "core/text.h"
#include "locomotion/table/table_file.h"
#include "pipeline/sheets.h"

namespace framewise {
namespace {

bool is_a_table(const Path& file) {
    constexpr size_t kHeadBytes = 4096;
    if (is_a_folder(file)) return false;
    require_file(file);
    if (extension_of(file) != ".json" && !trim(decode_text(read_head(file, kHeadBytes))).starts_with('{')) return false;
    const std::map<std::string, bool> keys = leading_json_keys(file);
    return keys.contains("bodies") || keys.contains("stamina") || keys.contains("courses") ||
           (keys.contains("format") && !keys.contains("moves") && !keys.contains("video"));
}

}  // namespace

bool are_both_tables(const Path& before, const Path& after) {
    const bool are_tables = is_a_table(before);
    if (are_tables == is_a_table(after)) return are_tables;
    // A table that is damaged at its start shows no keys, and the damage is then the thing to report.
    const Path& other = are_tables ? after : before;
    if (extension_of(other) == ".json" && leading_json_keys(other).empty()) static_cast<void>(JsonView::read(other));
    throw Error(after.string(), std::string(are_tables ? "not a table" : "a table") + ", unlike " + before.string() +
                                    "; give two tables or two sheets");
}

std::vector<TableChange> diff_table_files(const Path& before, const Path& after) {
    const Table old = read_table(before).table;
    return diff_tables(old, read_table(after).table);
}

SheetDiff diff_sheet_files(const SheetPair& sheets, const Batch& batch, Diagnostics& diagnostics) {
    SheetOptions options;
    set_convention(sheets.convention, "--convention", options);
    FrameSheet before = load_sheet(sheets.before, batch, diagnostics, sheets.encoding);
    SheetDiff diff(std::move(before), load_sheet(sheets.after, batch, diagnostics, sheets.encoding), options);
    for (const auto& [file, sentence] : diff.missing_columns()) diagnostics.warnings.push_back({file, sentence});
    return diff;
}

}  // namespace framewise
