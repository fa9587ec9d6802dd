#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/count_output.h"
#include "cli/recording_output.h"
#include "cli/terminal.h"
#include "core/text.h"
#include "pipeline/recording/batch.h"

namespace framewise {
namespace {

void measure_all(const std::vector<RecordingJob>& jobs, const RecordingsArguments& arguments, bool json,
                 Diagnostics& diagnostics) {
    if (!arguments.annotate.empty() && (jobs.size() > 1 || extension_of(arguments.annotate) != ".mp4")) {
        throw Error(arguments.annotate, "--annotate writes one .mp4, of one recording");
    }
    // No input is a .csv but a table of attacks, so this keeps a slip of the arguments from replacing a video or a
    // spec.
    if (!arguments.csv.empty() && extension_of(arguments.csv) != ".csv")
        throw Error(arguments.csv, "--csv writes a file that ends in .csv");
    Json document{{"recordings", Json::array()}};
    std::set<std::string> evidence_names;
    bool is_csv_an_input = false;
    const CountSheet sheet = measure_jobs(jobs, ".", diagnostics, [&](const Recording& recording, size_t) {
        document["recordings"].push_back(recording_json(recording));
        if (!json) print_recording(recording);
        for (const Path& file : recording.spec.files)
            is_csv_an_input = is_csv_an_input || is_same_file(file, arguments.csv);
        if (!arguments.evidence.empty())
            write_evidence(recording, Path(arguments.evidence) /
                                          unused_name(recording.spec.video.stem().string(), evidence_names));
        if (!arguments.annotate.empty()) write_annotated(recording, arguments.annotate);
    });
    add_sheet_json(sheet, document);
    json ? print_json(document) : print_sheet(sheet);
    if (is_csv_an_input) throw Error(arguments.csv, "this is one of the inputs; name another file to write");
    if (!arguments.csv.empty() && !jobs.empty()) write_atomically(arguments.csv, sheet_csv(sheet));
}

std::optional<Mark> mark_from(const std::vector<double>& box, int frame) {
    if (box.empty()) return std::nullopt;
    return Mark{frame, {box.at(0), box.at(1), box.at(2), box.at(3)}};
}

}  // namespace

void measure_command(const RecordingsArguments& arguments, bool json, Diagnostics& diagnostics) {
    const auto preset = arguments.preset.empty() ? std::nullopt : std::optional{Preset(arguments.preset)};
    std::vector<RecordingJob> jobs;
    std::set<std::string> seen;  // A take that is named twice must not vote twice.
    for (const std::string& path : arguments.paths) {
        std::ranges::copy_if(
            find_jobs(path, preset, diagnostics), std::back_inserter(jobs),
            [&](const RecordingJob& job) { return seen.insert(relative_text(job.name(), ".")).second; });
    }
    if (jobs.empty() && diagnostics.errors.empty())
        diagnostics.errors.push_back(
            {arguments.paths.front(), "there is no spec here. For bare videos, give a --preset"});
    measure_all(jobs, arguments, json, diagnostics);
}

void hitlag_command(const RecordingsArguments& arguments, bool json, Diagnostics& diagnostics) {
    std::vector<RecordingJob> jobs;
    for (const std::string& path : arguments.paths) {
        diagnostics.attempt([&] {
            for (const Path& video : find_videos(path)) {
                jobs.push_back({video, Spec{.video = video,
                                            .game_fps = arguments.game_fps,
                                            .subject = mark_from(arguments.subject, arguments.frame),
                                            .victim = mark_from(arguments.victim, arguments.frame),
                                            .hitlag_reads = {HitlagRead{}}}});
            }
        });
    }
    measure_all(jobs, arguments, json, diagnostics);
}

}  // namespace framewise
