#include "pipeline/diff.h"

#include "combat/table/combat_file.h"
#include "core/json_stream.h"
#include "core/text.h"
#include "locomotion/table/table_file.h"

namespace framewise {
namespace {

std::map<std::string, bool> keys_of(const Path& file) {
    constexpr size_t kHeadBytes = 4096;
    if (is_a_folder(file)) return {};
    require_file(file);
    if (extension_of(file) != ".json" && !trim(decode_text(read_head(file, kHeadBytes))).starts_with('{')) return {};
    return leading_json_keys(file);
}

/// A sheet may list "characters" too.
bool is_a_combat_table(const Path& file, const std::map<std::string, bool>& keys) {
    return keys.contains("characters") &&
           (keys.contains("format") || lower(file.filename().string()).ends_with(".lock.json"));
}

bool is_a_table(const std::map<std::string, bool>& keys) {
    return keys.contains("bodies") || keys.contains("stamina") || keys.contains("courses") ||
           (keys.contains("format") && !keys.contains("moves") && !keys.contains("video"));
}

}  // namespace

ComparedKind kind_of_both(const Path& before, const Path& after) {
    const std::map<std::string, bool> old_keys = keys_of(before);
    const std::map<std::string, bool> new_keys = keys_of(after);
    if (is_a_combat_table(before, old_keys) || is_a_combat_table(after, new_keys)) {
        if (old_keys.contains("characters") && new_keys.contains("characters")) return ComparedKind::CombatTables;
        const bool is_first = old_keys.contains("characters");
        const Path& other = is_first ? after : before;
        if (extension_of(other) == ".json") static_cast<void>(JsonView::read(other));
        throw Error(
            other.generic_string(),
            "not a combat table, unlike " + (is_first ? before : after).generic_string() + "; give two of one kind");
    }
    const bool are_tables = is_a_table(old_keys);
    if (are_tables == is_a_table(new_keys)) return are_tables ? ComparedKind::Tables : ComparedKind::Sheets;
    // A table that is damaged at its start shows no keys, and the damage is then the thing to report.
    const Path& other = are_tables ? after : before;
    if (extension_of(other) == ".json" && leading_json_keys(other).empty()) static_cast<void>(JsonView::read(other));
    throw Error(after.generic_string(), std::string(are_tables ? "not a table" : "a table") + ", unlike " +
                                            before.generic_string() + "; give two tables or two sheets");
}

std::vector<TableChange> diff_table_files(const Path& before, const Path& after) {
    const Table old = read_table(before).table;
    return diff_tables(old, read_table(after).table);
}

std::vector<MoveChange> diff_combat_files(const Path& before, const Path& after) {
    const CombatTable old = read_combat_table(before);
    return diff_combat_tables(old, read_combat_table(after));
}

SheetDiff diff_sheet_files(const SheetPair& sheets, const Batch& batch, Diagnostics& diagnostics) {
    const SheetOptions options = options_of(sheets.manner);
    const SheetReading reading = reading_of(sheets.manner);
    FrameSheet before = load_sheet(sheets.before, reading, batch, diagnostics);
    FrameSheet after = load_sheet(sheets.after, reading, batch, diagnostics);
    require_named_columns(reading, {&before, &after});
    SheetDiff diff(std::move(before), std::move(after), options);
    if (diff.safety().basis == Basis::Detected)
        diagnostics.warnings.push_back({sheets.after.generic_string(), safety_line(diff.safety())});
    for (const auto& [file, sentence] : diff.missing_columns()) diagnostics.warnings.push_back({file, sentence});
    return diff;
}

}  // namespace framewise
