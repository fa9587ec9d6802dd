#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/count_output.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "core/folder_walk.h"
#include "core/text.h"
#include "pipeline/recording/batch.h"
#include "pipeline/recording/results.h"

namespace framewise {
namespace {

constexpr const char* kShown = "shown";
constexpr const char* kCells = "cells";

void write_pictures(const Recording& recording, const std::string& prefix, const RecordingsArguments& arguments) {
    const auto write = [&](const std::string& name, const std::string&, const std::string& bytes) {
        write_atomically(Path(arguments.evidence) / (prefix + "-" + name), bytes);
    };
    if (!arguments.evidence.empty()) draw_evidence(recording, {write});
    if (!arguments.annotate.empty()) write_annotated(recording, arguments.annotate);
}

bool looks_attacks_up_in(const RecordingJob& job, const Path& file) {
    bool does = false;
    Diagnostics().attempt([&] {
        const std::optional<JsonView> table = job.layers().find("attacks");
        does = table && is_same_file(table->path(), file);
    });
    return does;
}

/// The videos in those folders that no job measures.
std::vector<Problem> videos_without_a_spec(const std::vector<std::string>& paths, const std::vector<RecordingJob>& jobs,
                                           Diagnostics& diagnostics) {
    std::set<std::string> seen;
    for (const RecordingJob& job : jobs) seen.insert(relative_text(job.video, "."));
    std::vector<Problem> left;
    for (const std::string& path : paths) {
        diagnostics.attempt([&] {
            for (const Path& video : is_a_folder(path) ? videos_in(path) : std::vector<Path>{}) {
                if (seen.insert(relative_text(video, ".")).second)
                    left.push_back({video.string(), "not measured: no spec names it. Write one, or give a --preset"});
            }
        });
    }
    return left;
}

CsvCells left_out_cells(const std::vector<Problem>& left_out) {
    CsvCells cells;
    for (const auto& [file, cause, detail] : left_out)
        cells.push_back(
            result_cells({file, relative_text(file, ".")}, {{.kind = "left out", .remark = cause}}).front());
    return cells;
}

/// `left_out` are the files that gave no job.
void measure_all(const std::vector<RecordingJob>& jobs, const std::vector<Problem>& left_out,
                 const RecordingsArguments& arguments, bool json, Diagnostics& diagnostics) {
    if (!arguments.annotate.empty() && (jobs.size() > 1 || extension_of(arguments.annotate) != ".mp4"))
        throw Error(arguments.annotate, "--annotate writes one .mp4, of one recording");
    // So that a slip of the arguments cannot replace a video, a spec or a table of attacks.
    if (!arguments.csv.empty() && extension_of(arguments.csv) != ".csv")
        throw Error(arguments.csv, "--csv writes a file that ends in .csv");
    std::set<std::string> used;
    std::vector<std::string> prefixes;
    for (const RecordingJob& job : jobs) {
        if (!arguments.csv.empty() && looks_attacks_up_in(job, arguments.csv))
            throw Error(arguments.csv, "this is one of the inputs; name another file to write");
        prefixes.push_back(arguments.evidence.empty() ? "" : unused_name(job.video.stem().string(), used));
    }
    const Attach attach = [&](const Recording& recording, size_t i, Diagnostics& own) {
        own.attempt([&] { write_pictures(recording, prefixes[i], arguments); });
        const Take take{jobs[i].video, relative_text(jobs[i].name(), ".")};
        return Bundle{{kShown, json ? json_text(recording_json(recording)) : recording_text(recording)},
                      {kCells, json_text(Json(result_cells(take, result_rows(recording))))}};
    };
    Json document{{"recordings", Json::array()}};
    CsvCells others;
    const auto show = [&](const RecordingSummary&, const Bundle& bundle, size_t) {
        std::ranges::move(Json::parse(bundle.at(kCells)).get<CsvCells>(), std::back_inserter(others));
        if (json) return document["recordings"].push_back(Json::parse(bundle.at(kShown)));
        erase_progress_bar();
        std::cout << bundle.at(kShown) << std::flush;
    };
    const CountSheet sheet = measure_jobs(jobs, ".", batch_at_the_terminal(arguments.jobs), diagnostics, attach, show);
    add_sheet_json(sheet, document);
    json ? print_json(document) : print_sheet(sheet);
    if (arguments.csv.empty() || jobs.empty()) return;
    std::ranges::move(left_out_cells(left_out), std::back_inserter(others));
    write_atomically(arguments.csv, results_csv(sheet, others));
}

std::optional<Mark> mark_from(const std::vector<double>& box, int frame) {
    if (box.empty()) return std::nullopt;
    return Mark{frame, {box.at(0), box.at(1), box.at(2), box.at(3)}};
}

}  // namespace

void measure_command(const RecordingsArguments& arguments, bool json, Diagnostics& diagnostics) {
    const auto preset = arguments.preset.empty() ? std::nullopt : std::optional{Preset(arguments.preset)};
    JobList list;
    for (const std::string& path : arguments.paths) {
        list.add(path, preset, diagnostics);
        warn_of_broken_links(path, diagnostics);
    }
    if (list.jobs.empty() && diagnostics.errors.empty())
        diagnostics.errors.push_back(
            {arguments.paths.front(), "there is no spec here. For bare videos, give a --preset"});
    std::vector<Problem> left_out = diagnostics.errors;
    if (!preset && !list.jobs.empty()) {
        for (const Problem& video : videos_without_a_spec(arguments.paths, list.jobs, diagnostics)) {
            diagnostics.warnings.push_back(video);
            left_out.push_back(video);
        }
    }
    measure_all(list.jobs, left_out, arguments, json, diagnostics);
}

void hitlag_command(const RecordingsArguments& arguments, bool json, Diagnostics& diagnostics) {
    std::vector<RecordingJob> jobs;
    for (const std::string& path : arguments.paths) {
        diagnostics.attempt([&] {
            for (const Path& video : find_videos(path)) {
                jobs.push_back(
                    {.video = video,
                     .bare = bare_spec(video, arguments.game_fps, mark_from(arguments.subject, arguments.frame),
                                       mark_from(arguments.victim, arguments.frame))});
            }
        });
    }
    measure_all(jobs, {}, arguments, json, diagnostics);
}

}  // namespace framewise
