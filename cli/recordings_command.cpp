#include <iostream>
#include <sstream>

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/count_output.h"
#include "cli/progress_bar.h"
#include "cli/recording_output.h"
#include "cli/terminal.h"
#include "core/text.h"
#include "pipeline/recording/batch.h"

namespace framewise {
namespace {

constexpr const char* kShown = "shown";

/// A worker's output would come out of turn, so it is caught, and printed by the batch.
std::string printed_text(const Recording& recording) {
    std::ostringstream text;
    std::streambuf* const terminal = std::cout.rdbuf(text.rdbuf());
    print_recording(recording);
    std::cout.rdbuf(terminal);
    return text.str();
}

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

void measure_all(const std::vector<RecordingJob>& jobs, const RecordingsArguments& arguments, bool json,
                 Diagnostics& diagnostics) {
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
        return Bundle{{kShown, json ? json_text(recording_json(recording)) : printed_text(recording)}};
    };
    Json document{{"recordings", Json::array()}};
    const auto show = [&](const RecordingSummary&, const Bundle& bundle, size_t) {
        if (json) return document["recordings"].push_back(Json::parse(bundle.at(kShown)));
        erase_progress_bar();
        std::cout << bundle.at(kShown) << std::flush;
    };
    const CountSheet sheet = measure_jobs(jobs, ".", batch_at_the_terminal(arguments.jobs), diagnostics, attach, show);
    add_sheet_json(sheet, document);
    json ? print_json(document) : print_sheet(sheet);
    if (!arguments.csv.empty() && !jobs.empty()) write_atomically(arguments.csv, sheet_csv(sheet));
}

std::optional<Mark> mark_from(const std::vector<double>& box, int frame) {
    if (box.empty()) return std::nullopt;
    return Mark{frame, {box.at(0), box.at(1), box.at(2), box.at(3)}};
}

}  // namespace

void measure_command(const RecordingsArguments& arguments, bool json, Diagnostics& diagnostics) {
    const auto preset = arguments.preset.empty() ? std::nullopt : std::optional{Preset(arguments.preset)};
    JobList list;
    for (const std::string& path : arguments.paths) list.add(path, preset, diagnostics);
    if (list.jobs.empty() && diagnostics.errors.empty())
        diagnostics.errors.push_back(
            {arguments.paths.front(), "there is no spec here. For bare videos, give a --preset"});
    measure_all(list.jobs, arguments, json, diagnostics);
}

void hitlag_command(const RecordingsArguments& arguments, bool json, Diagnostics& diagnostics) {
    std::vector<RecordingJob> jobs;
    for (const std::string& path : arguments.paths) {
        diagnostics.attempt([&] {
            for (const Path& video : find_videos(path)) {
                jobs.push_back({.video = video,
                                .bare = Spec{.video = video,
                                             .name = video,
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
