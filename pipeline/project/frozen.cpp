#include "pipeline/project/frozen.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "combat/table/combat_diff.h"
#include "combat/table/combat_file.h"
#include "locomotion/table/table_diff.h"
#include "reference/history/history_file.h"

namespace framewise {

void report_thawing(const Project& project, const std::optional<Table>& locked, const History& stored,
                    const RunResult& fresh, Diagnostics& diagnostics) {
    const Path lock = project.folder() / kLockFileName;
    const Path history = project.folder() / kHistoryFileName;
    const auto fail = [&](const Path& file, const std::string& change) {
        diagnostics.failures.push_back({file.generic_string(), change});
    };
    if (!locked || !std::filesystem::exists(history))
        return fail(locked ? history : lock,
                    "it would be written for the first time; run without --frozen, and commit it");
    for (const TableChange& change : diff_tables(*locked, fresh.ranked.table))
        fail(lock, "it would change: " + change.text());
    const auto parsed = [](const std::string& profile) {
        return profile.empty() ? nlohmann::json() : nlohmann::json::parse(profile);
    };
    if (parsed(locked->profile) != parsed(fresh.ranked.table.profile))
        fail(lock, "it would change: its profile's fields or actions differ");
    const nlohmann::json before = history_json(stored);
    const nlohmann::json after = history_json(fresh.history);
    for (size_t i = 0; i < fresh.history.investigations.size(); ++i) {
        const bool is_new = i >= stored.investigations.size();
        if (is_new || before["investigations"][i] != after["investigations"][i])
            fail(history, fmt::format("it would change: {} would be {}", fresh.history.investigations[i].id,
                                      is_new ? "added" : "updated"));
    }
    if (before["openQuestions"] != after["openQuestions"]) fail(history, "it would change: the open questions differ");
}

void report_combat_thawing(const KeptFile& lock, const CombatTable& fresh, bool is_expected, Diagnostics& diagnostics) {
    if (fresh.moves.empty()) return;
    const std::string file = lock.path().generic_string();
    if (!lock.existed())
        return (is_expected ? diagnostics.failures : diagnostics.warnings)
            .push_back({file, "it would be written for the first time; run without --frozen, and commit it"});
    for (const MoveChange& change : diff_combat_tables(read_combat_table(lock.path()), fresh))
        diagnostics.failures.push_back({file, "it would change: " + change.text()});
}

}  // namespace framewise
