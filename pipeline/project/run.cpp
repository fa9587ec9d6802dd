#include "pipeline/project/run.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "locomotion/table/table_diff.h"
#include "locomotion/table/table_file.h"
#include "pipeline/project/frozen.h"
#include "pipeline/project/kept_file.h"
#include "pipeline/project/lost_inputs.h"
#include "pipeline/project/outputs.h"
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

/// The stored history with this run's findings recorded in it.
History updated(History history, const Project& project, const RunResult& result) {
    record_investigations(history.investigations, investigate(result.findings, result.ranked.standings));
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
            return diagnostics.warnings.push_back({file.path().string(), kLeftAlone});
        if (file.replace_with(json_text(history_json(result.history)))) return result.written.push_back(file.path());
        file = KeptFile(file.path());
        // An editor may move the file aside as it saves. The history that was read before then still stands.
        std::vector<Problem> said_before;
        if (file.existed()) stored = read_history(file.path(), said_before);
    }
    throw Error(file.path().string(), "it kept changing during the run, and is left as it is; run again");
}

/// A value that falls back to a lesser source is never a silent change.
void warn_of_lost_sources(const Path& lock, const Table& table, Diagnostics& diagnostics) {
    // A lock that cannot be read, as after a merge, is mended by writing it.
    Diagnostics().attempt([&] {
        for (const TableChange& change : diff_tables(read_table(lock).table, table)) {
            if (change.before && change.after && change.after->source > change.before->source)
                diagnostics.warnings.push_back({lock.string(), "a value loses its source: " + change.text()});
        }
    });
}

void write_lock(const KeptFile& lock, bool inputs_were_read, RunResult& result, Diagnostics& diagnostics) {
    if (lock.existed() && !inputs_were_read) return diagnostics.warnings.push_back({lock.path().string(), kLeftAlone});
    Diagnostics changes;
    warn_of_lost_sources(lock.path(), result.ranked.table, changes);
    if (lock.replace_with(json_text(table_json(result.ranked.table)))) {
        diagnostics.add(changes);
        const auto history = std::ranges::find(result.written, Path(kHistoryFileName), &Path::filename);
        result.written.insert(history, lock.path());
    } else {
        diagnostics.failures.push_back(
            {lock.path().string(), "it was changed during the run, and is left as it is; run again to replace it"});
    }
}

}  // namespace

RunResult run_project(const Project& project, const RunOptions& options, Diagnostics& diagnostics) {
    (void)with_known_names(options.check.options, project.profile);  // A slip in a flag costs no measuring.
    const FolderLock turn(project.folder());                         // Two runs of one project take turns.
    // First, so that a stored file that cannot be read stops the run before anything is measured or written.
    const KeptFile lock(project.folder() / kLockFileName);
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
    for (const std::string& text : result.ranked.disagreements)
        diagnostics.warnings.push_back({project.file.string(), text});
    report_lost_inputs(project, options.out, stored.investigations,
                       investigate(result.findings, result.ranked.standings), diagnostics);
    const bool inputs_were_read = diagnostics.errors.empty();
    // An engine that crashes costs the checks, and not the readings.
    diagnostics.attempt([&] { result.checks = checks_of(result.ranked.table, project.profile, options.check, cache); });
    if (cache.trouble) diagnostics.warnings.push_back(*cache.trouble);

    if (options.frozen) {
        result.history = updated(stored, project, result);
        if (inputs_were_read) report_thawing(project, locked, stored, result, diagnostics);
        return result;
    }
    for (const KeptFile* file : {&lock, &history}) require_no_input(file->path(), project);
    const auto write_out = [&] { return write_outputs(project, result, options, inputs, cache); };
    write_reference(project, history, stored, inputs_were_read, result, write_out, diagnostics);
    write_lock(lock, inputs_were_read, result, diagnostics);
    return result;
}

}  // namespace framewise
