#include "pipeline/project/run.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "combat/table/combat_diff.h"
#include "combat/table/combat_file.h"
#include "core/text.h"
#include "locomotion/table/table_diff.h"
#include "locomotion/table/table_file.h"
#include "pipeline/project/frozen.h"
#include "pipeline/project/kept_file.h"
#include "pipeline/project/lost_inputs.h"
#include "pipeline/project/outputs.h"
#include "pipeline/sheets.h"
#include "reference/history/history_file.h"
#include "reference/history/investigations.h"
#include "reference/history/open_questions.h"

namespace framewise {
namespace {

constexpr const char* kLeftAlone = "left as it was, because an input could not be read";

/// The reference controller's depend on the table alone, so they are cached like any input's result.
std::vector<Check> checks_of(const Table& table, const Profile& profile, const EngineCheck& check, ResultCache& cache) {
    if (check.program) return check_table(table, profile, check);
    const CheckOptions& options = check.options;
    const std::string key =
        cache.key_for(json_line({"checks", table_json(table), profile.fingerprint, check.rate.value_or(0),
                                 options.required, options.only, options.skips_provisional, options.tolerance_share}));
    if (const std::optional<std::string> known = cache.result(key)) return unpacked<std::vector<Check>>(*known);
    std::vector<Check> checks = check_table(table, profile, check);
    cache.store(key, packed(checks), "");
    return checks;
}

std::vector<Check> checks_of(const RunResult& result, const Profile& profile, const EngineCheck& check,
                             ResultCache& cache) {
    const auto [locomotion, combat] = split_check(check, &profile, &result.moves.table);
    std::vector<Check> checks;
    if (locomotion) checks = checks_of(result.ranked.table, profile, *locomotion, cache);
    if (combat) std::ranges::move(check_combat_table(result.moves.table, *combat, check), std::back_inserter(checks));
    return checks;
}

std::vector<Investigation> investigations_of(const RunResult& result, bool has_moves = true) {
    std::vector<Investigation> all = investigate(result.findings, result.ranked.standings);
    if (has_moves)
        std::ranges::move(investigate(result.moves.findings, result.moves.standings), std::back_inserter(all));
    return all;
}

/// The stored history with this run's findings recorded in it.
History updated(History history, const Project& project, const RunResult& result, bool has_moves = true) {
    record_investigations(history.investigations, investigations_of(result, has_moves));
    record_open_questions(history.open_questions,
                          find_open_questions(project.profile, result.ranked.table, result.findings));
    return history;
}

/// Writes the out folder and the investigations. If those are saved by someone else meanwhile, both are made again from
/// what was saved.
void write_reference(const Project& project, KeptFile file, History stored, bool inputs_were_read, RunResult& result,
                     const std::function<std::vector<Path>()>& write_out, Diagnostics& diagnostics) {
    constexpr int kMostTries = 5;
    for (int tries = 0; tries < kMostTries; ++tries) {
        result.history = updated(stored, project, result);
        result.written = write_out();
        if (file.existed() && !inputs_were_read)
            return diagnostics.warnings.push_back({file.path().generic_string(), kLeftAlone});
        if (file.replace_with(json_text(history_json(result.history)))) return result.written.push_back(file.path());
        file = KeptFile(file.path());
        // An editor may move the file aside as it saves. The history that was read before then still stands.
        std::vector<Problem> said_before;
        if (file.existed()) stored = read_history(file.path(), said_before);
    }
    throw Error(file.path().generic_string(), "it kept changing during the run, and is left as it is; run again");
}

/// A value that falls back to a lesser source is never a silent change.
template <typename Diff>
Diagnostics lost_sources(const Path& lock, const Diff& changes_from_it) {
    Diagnostics lost;
    // A lock that cannot be read, as after a merge, is mended by writing it.
    Diagnostics().attempt([&] {
        for (const auto& change : changes_from_it()) {
            if (change.before && change.after && change.after->source > change.before->source)
                lost.warnings.push_back({lock.generic_string(), "a value loses its source: " + change.text()});
        }
    });
    return lost;
}

/// `changes` are reported only if it is written.
void write_lock(const KeptFile& lock, const Json& content, const Diagnostics& changes, bool inputs_were_read,
                RunResult& result, Diagnostics& diagnostics) {
    if (lock.existed() && !inputs_were_read)
        return diagnostics.warnings.push_back({lock.path().generic_string(), kLeftAlone});
    if (lock.replace_with(json_text(content))) {
        diagnostics.add(changes);
        const auto history = std::ranges::find(result.written, Path(kHistoryFileName), &Path::filename);
        result.written.insert(history, lock.path());
    } else {
        diagnostics.failures.push_back(
            {lock.path().generic_string(),
             "it was changed during the run, and is left as it is; run again to replace it"});
    }
}

/// Outputs hold no path but from the project's folder.
Problem as_an_output_has_it(const Problem& problem, const Path& folder) {
    const auto shortened = [&](std::string text) {
        text = with_replaced(std::move(text),
                             std::filesystem::absolute(folder / ".").lexically_normal().generic_string(), "");
        return folder.empty() || !text.starts_with((folder / "").generic_string())
                   ? text
                   : text.substr((folder / "").generic_string().size());
    };
    return {shortened(problem.file), shortened(problem.cause)};
}

/// Under `--strict`, what the lint finds is a failure instead.
void warn_of_sheet(const SheetReport& sheet, const std::string& file, bool is_strict, Diagnostics& diagnostics) {
    if (const std::vector<std::string> ignored = ignored_columns(sheet.data.sheet); !ignored.empty())
        diagnostics.warnings.push_back({file, "these columns give no figure: " + some_of(ignored)});
    if (is_strict) return;
    if (!sheet.disagreements.empty())
        diagnostics.warnings.push_back(
            {file, "it contradicts its own convention: " + some_of(disagreement_lines(sheet))});
    const std::vector<std::string> lines = pitfall_lines(sheet);
    for (size_t i = 0; i < lines.size(); ++i) {
        // The combat table has shown an event that disagrees.
        if (sheet.pitfalls[i].kind != "event") diagnostics.warnings.push_back({file, lines[i]});
    }
}

void report_disputes(const Project& project, const RunOptions& options, RunResult& result, Diagnostics& diagnostics) {
    for (const std::string& text : result.ranked.disagreements)
        diagnostics.warnings.push_back({project.file.generic_string(), text});
    for (const std::string& text : result.moves.disagreements) {
        (options.is_strict ? diagnostics.failures : diagnostics.warnings)
            .push_back({project.file.generic_string(), text});
        result.ranked.disagreements.push_back(text);
    }
    for (const SheetReport& sheet : result.sheets) {
        if (options.is_strict) diagnostics.add({{}, lint_findings(sheet, options.allowed), {}});
        if (!sheet.data.sheet.is_counted)
            warn_of_sheet(sheet, (project.folder() / sheet.data.sheet.file).lexically_normal().generic_string(),
                          options.is_strict, diagnostics);
    }
}

}  // namespace

RunResult run_project(const Project& project, const RunOptions& options, Diagnostics& diagnostics) {
    const CombatTable no_moves;
    (void)split_check(options.check, &project.profile, &no_moves);  // A slip in a flag costs no measuring.
    const FolderLock turn(project.folder());                        // Two runs of one project take turns.
    // First, so that a stored file that cannot be read stops the run before anything is measured or written.
    const KeptFile lock(project.folder() / kLockFileName);
    const KeptFile combat_lock(project.folder() / kCombatLockFileName);
    const KeptFile history(project.folder() / kHistoryFileName);
    const History stored = history.existed() ? read_history(history.path(), diagnostics.warnings) : History{};
    const std::optional<Table> locked =
        options.frozen && lock.existed() ? std::optional(read_table(lock.path()).table) : std::nullopt;

    ResultCache cache(cache_folder(options.out), !options.frozen);
    Batch batch = options.batch;
    batch.cache = &cache;
    const ProjectInputs inputs = find_inputs(project, options.out, diagnostics);
    RunResult result{gather(project, inputs, batch, diagnostics)};
    cache.remember_hashes();

    result.ranked = build_table(project.profile, result.findings.readings);
    result.ranked.table.courses = result.findings.courses;
    report_disputes(project, options, result, diagnostics);
    report_lost_inputs(project, options.out, stored.investigations, investigations_of(result), diagnostics);
    const bool inputs_were_read = diagnostics.errors.empty();
    // An engine that crashes costs the checks, and not the readings.
    diagnostics.attempt([&] { result.checks = checks_of(result, project.profile, options.check, cache); });
    if (cache.trouble) diagnostics.warnings.push_back(*cache.trouble);

    if (options.frozen) {
        // A project that was last run by a release with no combat table is held to what it has.
        const bool has_moves = combat_lock.existed() || std::ranges::any_of(stored.investigations, is_of_a_move);
        result.history = updated(stored, project, result, has_moves);
        if (inputs_were_read) report_thawing(project, locked, stored, result, diagnostics);
        if (inputs_were_read) report_combat_thawing(combat_lock, result.moves.table, has_moves, diagnostics);
        return result;
    }
    for (const KeptFile* file : {&lock, &combat_lock, &history}) require_no_input(file->path(), project);
    for (const Problem& error : diagnostics.errors)
        result.unread.push_back(as_an_output_has_it(error, project.folder()));
    if (lock.existed() && !inputs_were_read)
        Diagnostics().attempt([&] { result.kept = read_table(lock.path()).table; });
    const auto write_out = [&] { return write_outputs(project, result, options, inputs, cache); };
    write_reference(project, history, stored, inputs_were_read, result, write_out, diagnostics);
    const Table& table = result.ranked.table;
    write_lock(lock, table_json(table),
               lost_sources(lock.path(), [&] { return diff_tables(read_table(lock.path()).table, table); }),
               inputs_were_read, result, diagnostics);
    const CombatTable& moves = result.moves.table;
    const auto combat_changes = [&] { return diff_combat_tables(read_combat_table(combat_lock.path()), moves); };
    if (!moves.moves.empty()) {
        write_lock(combat_lock, combat_json(moves), lost_sources(combat_lock.path(), combat_changes), inputs_were_read,
                   result, diagnostics);
    } else if (combat_lock.existed()) {
        diagnostics.warnings.push_back(
            {combat_lock.path().generic_string(),
             inputs_were_read ? "left as it was, because the project has no moves" : kLeftAlone});
    }
    return result;
}

void note_run_checks(const RunResult& result, const Path& project, bool has_an_engine, Diagnostics& diagnostics) {
    if (!result.is_of_moves_alone() || has_an_engine)
        note_failed_checks(result.checks, project.generic_string(), diagnostics);
}

}  // namespace framewise
