#include "pipeline/run.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "locomotion/table/clip_readings.h"
#include "locomotion/table/table_file.h"
#include "pipeline/clips.h"
#include "pipeline/recording/batch.h"
#include "pipeline/recording/findings.h"
#include "pipeline/sheets.h"
#include "reference/exports/cpp_header.h"
#include "reference/exports/result_json.h"
#include "reference/exports/typescript.h"
#include "reference/history/history_file.h"
#include "reference/history/investigations.h"
#include "reference/history/open_questions.h"
#include "reference/pages/recordings_owed.h"
#include "reference/pages/reference_page.h"

namespace framewise {
namespace {

Findings read_project_clips(const Project& project, ClipLengths& lengths, Diagnostics& diagnostics) {
    std::vector<ClipSource> sources;
    for (const auto& [path, options] : project.clips) {
        for (auto& [file, contents] : read_clips(path, options, diagnostics)) {
            for (const std::string& why : contents.unusable_takes) diagnostics.warnings.push_back({file.string(), why});
            add_clip_lengths(file, contents, lengths);
            ClipSource source{input_at(file, project.folder()), std::move(contents), options.scale};
            // A later entry with its own scale or root overrides the folder that also holds the file.
            const auto known = std::ranges::find(sources, source.input, &ClipSource::input);
            if (known == sources.end()) {
                sources.push_back(std::move(source));
            } else if (options.scale || !options.root.empty()) {
                *known = std::move(source);
            }
        }
    }
    std::ranges::sort(sources, {}, &ClipSource::input);
    Findings findings = read_fields_from_clips(project.profile, sources, diagnostics.warnings);
    const auto was_read = [](const Gap& gap) { return !gap.origin.inputs.empty(); };
    if (!project.clips.empty() && findings.readings.empty() && std::ranges::none_of(findings.gaps, was_read)) {
        diagnostics.warnings.push_back(
            {project.file.string(),
             "no clip is named as a body type's: the profile looks for " + project.profile.clip_pattern});
    }
    return findings;
}

std::vector<RecordingJob> find_project_jobs(const Project& project, Diagnostics& diagnostics) {
    std::vector<RecordingJob> jobs;
    std::set<std::string> seen;
    for (const RecordingInput& input : project.recordings) {
        diagnostics.attempt([&] {
            const size_t errors = diagnostics.errors.size();
            const auto preset = input.preset.empty() ? std::nullopt : std::optional{Preset(input.preset, project.file)};
            const std::vector<RecordingJob> found = find_jobs(input.path, preset, diagnostics);
            if (found.empty() && errors == diagnostics.errors.size()) {
                diagnostics.warnings.push_back(
                    {input.path.string(), "there is no spec here: a recording needs a JSON file with a \"video\" key"});
            }
            std::ranges::copy_if(found, std::back_inserter(jobs), [&](const RecordingJob& job) {
                return seen.insert(relative_text(job.name(), project.folder())).second;
            });
        });
    }
    return jobs;
}

CountSheet read_project_recordings(const Project& project, Findings& findings, Diagnostics& diagnostics) {
    const std::vector<RecordingJob> jobs = find_project_jobs(project, diagnostics);
    std::vector<Origin> origins(jobs.size());
    CountSheet sheet = measure_jobs(jobs, project.folder(), diagnostics, [&](const Recording& recording, size_t job) {
        origins[job] = origin_of(recording.spec, project.folder());
        add_hitlag_findings(recording, origins[job], project.folder(), findings);
        add_movement_findings(recording, origins[job], project.profile, findings);
    });
    add_count_findings(sheet, origins, findings);
    return sheet;
}

void gather_findings(const Project& project, RunResult& result, Diagnostics& diagnostics) {
    Findings& findings = result.findings;
    ClipLengths lengths;
    findings = read_project_clips(project, lengths, diagnostics);
    result.counts = read_project_recordings(project, findings, diagnostics);
    for (const std::vector<Reading>* typed : {&project.readings, &project.profile.published}) {
        findings.readings.insert(findings.readings.end(), typed->begin(), typed->end());
    }
    if (project.dump) add_dump_findings(*project.dump, project.file, findings, diagnostics);
    for (const auto& [path, options] : project.sheets) {
        diagnostics.attempt([&, path = path, options = options] {
            FrameSheet sheet = load_sheet(path, diagnostics);
            sheet.file = relative_text(path, project.folder());
            result.sheets.push_back(study_sheet(std::move(sheet), options, lengths));
            for (const std::string& line : pitfall_lines(result.sheets.back()))
                diagnostics.warnings.push_back({path.string(), line});
        });
    }
    if (const std::optional<FrameSheet> counted = counted_sheet(result.counts, "counted moves"))
        result.sheets.push_back(study_sheet(*counted, {}, lengths));
}

/// By what the files say and not by their bytes, which a checkout on Windows changes.
void report_thawing(const Project& project, const History& stored, const RunResult& fresh, Diagnostics& diagnostics) {
    const Path lock = project.folder() / kLockFileName;
    const Path history = project.folder() / kHistoryFileName;
    const auto fail = [&](const Path& file, const std::string& change) {
        diagnostics.failures.push_back({file.string(), change});
    };
    for (const Path& file : {lock, history}) {
        if (!std::filesystem::exists(file))
            return fail(file, "it would be written for the first time; run without --frozen, and commit it");
    }
    for (const TableChange& change : diff_tables(read_table(lock), fresh.ranked.table))
        fail(lock, "it would change: " + change.text());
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

}  // namespace

RunResult run_project(const Project& project, const RunOptions& options, Diagnostics& diagnostics) {
    const Path& out_folder = options.out;
    const Path history_file = project.folder() / kHistoryFileName;
    RunResult result;
    // First, so that a history that cannot be read stops the run before anything is measured or written.
    if (std::filesystem::exists(history_file)) result.history = read_history(history_file, diagnostics.warnings);

    const History stored = result.history;
    gather_findings(project, result, diagnostics);
    result.ranked = build_table(project.profile, result.findings.readings);
    result.ranked.table.courses = result.findings.courses;
    const Table& table = result.ranked.table;
    for (const std::string& text : result.ranked.disagreements)
        diagnostics.warnings.push_back({project.file.string(), text});
    record_investigations(result.history.investigations, investigate(result.findings, result.ranked.standings));
    record_open_questions(result.history.open_questions, find_open_questions(project.profile, table, result.findings));
    const bool inputs_were_read = diagnostics.errors.empty();
    // An engine that crashes costs the checks, and not the readings.
    diagnostics.attempt([&] { result.checks = check_table(table, project.profile, options.check); });
    if (options.frozen) {
        if (inputs_were_read) report_thawing(project, stored, result, diagnostics);
        return result;
    }

    const auto write = [&](const Path& file, const std::string& content) {
        const auto is_it = [&](const SheetInput& sheet) { return is_same_file(file, sheet.path); };
        if (is_same_file(file, project.file) || std::ranges::any_of(project.sheets, is_it))
            throw Error(file.string(), "this is one of the project's inputs; choose another --out");
        write_atomically(file, content);
        result.written.push_back(file);
    };
    const std::string table_text = json_text(table_json(table));
    write(out_folder / "locomotion.json", table_text);
    write(out_folder / "readings.json", json_text(readings_json(result.findings, result.ranked)));
    write(out_folder / "checks.json", json_text({{"checks", checks_json(result.checks)}}));
    write(out_folder / "reference.md", reference_page(result.ranked, result.findings, result.history, result.checks));
    write(out_folder / "recordings-owed.md", recordings_owed_page(result.history.open_questions));
    write(out_folder / "BodyTypeLocomotionMap.ts",
          locomotion_map_module(table, project.profile, project.locomotion_imports));
    write(out_folder / "Locomotion.reference.ts", reference_module(result.history, project.reference_imports));
    write(out_folder / "locomotion.h", cpp_header(table));
    write(out_folder / "counts.csv", sheet_csv(result.counts));
    std::set<std::string> sheet_names;
    for (const SheetReport& sheet : result.sheets) {
        const std::string stem =
            (out_folder / "sheets" /
             unused_name(with_replaced(Path(sheet.data.sheet.file).stem().string(), " ", "-"), sheet_names))
                .string();
        write(stem + ".csv", frame_sheet_csv(sheet));
        write(stem + ".md", frame_sheet_markdown(sheet));
        write(stem + ".json", json_text(frame_sheet_json(sheet)));
    }

    for (const auto& [file, content] : {std::pair{project.folder() / kLockFileName, table_text},
                                        std::pair{history_file, json_text(history_json(result.history))}}) {
        if (inputs_were_read || !std::filesystem::exists(file)) {
            write(file, content);
        } else {
            diagnostics.warnings.push_back({file.string(), "left as it was, because an input could not be read"});
        }
    }
    return result;
}

}  // namespace framewise
