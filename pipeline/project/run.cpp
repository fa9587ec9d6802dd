#include "pipeline/project/run.h"

#include <nlohmann/json.hpp>

#include "locomotion/table/table_file.h"
#include "pipeline/project/frozen.h"
#include "pipeline/project/outputs.h"
#include "reference/history/history_file.h"
#include "reference/history/investigations.h"
#include "reference/history/open_questions.h"

namespace framewise {
namespace {

/// The reference controller's depend on the table alone, so they are cached like any input's result.
std::vector<Check> checks_of(const Table& table, const Profile& profile, const EngineCheck& check, ResultCache& cache) {
    if (check.program) return check_table(table, profile, check);
    const std::string key =
        cache.key_for(json_line({"checks", table_json(table), check.options.step_seconds, check.options.required}));
    if (const std::optional<std::string> known = cache.result(key)) return unpacked<std::vector<Check>>(*known);
    std::vector<Check> checks = check_table(table, profile, check);
    cache.store(key, packed(checks), "");
    return checks;
}

}  // namespace

RunResult run_project(const Project& project, const RunOptions& options, Diagnostics& diagnostics) {
    // The history is read now and written at the end, so two runs take turns.
    const FolderLock lock(project.folder());
    const Path history_file = project.folder() / kHistoryFileName;
    // First, so that a history that cannot be read stops the run before anything is measured or written.
    const History stored =
        std::filesystem::exists(history_file) ? read_history(history_file, diagnostics.warnings) : History{};

    ResultCache cache(cache_folder(options.out), !options.frozen);
    Batch batch = options.batch;
    batch.cache = &cache;
    const ProjectInputs inputs = find_inputs(project, options.out, diagnostics);
    RunResult result{gather(project, inputs, batch, diagnostics)};
    cache.remember_hashes();
    const bool inputs_were_read = diagnostics.errors.empty();

    result.ranked = build_table(project.profile, result.findings.readings);
    result.ranked.table.courses = result.findings.courses;
    const Table& table = result.ranked.table;
    for (const std::string& text : result.ranked.disagreements)
        diagnostics.warnings.push_back({project.file.string(), text});
    result.history = stored;
    record_investigations(result.history.investigations, investigate(result.findings, result.ranked.standings));
    record_open_questions(result.history.open_questions, find_open_questions(project.profile, table, result.findings));
    // An engine that crashes costs the checks, and not the readings.
    diagnostics.attempt([&] { result.checks = checks_of(table, project.profile, options.check, cache); });
    if (cache.trouble) diagnostics.warnings.push_back(*cache.trouble);

    if (!options.frozen) {
        result.written = write_outputs(project, result, options, inputs, cache);
        write_kept_files(project, result, inputs_were_read, result.written, diagnostics);
    } else if (inputs_were_read) {
        report_thawing(project, stored, result, diagnostics);
    }
    return result;
}

}  // namespace framewise
