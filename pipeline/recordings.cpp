#include "pipeline/recordings.h"

#include <nlohmann/json.hpp>

#include "core/folder_walk.h"
#include "core/text.h"
#include "locomotion/profile/profile_file.h"
#include "pipeline/gcsim.h"
#include "reference/sheets/results_csv.h"

namespace framewise {
namespace {

bool looks_attacks_up_in(const RecordingJob& job, const Path& file) {
    bool does = false;
    Diagnostics().attempt([&] {
        const std::optional<JsonView> table = job.layers().find("attacks");
        does = table && is_same_file(table->path(), file);
    });
    return does;
}

/// The videos in those folders that no job measures.
std::vector<Problem> videos_without_a_spec(const std::vector<Path>& paths, const std::vector<RecordingJob>& jobs,
                                           Diagnostics& diagnostics) {
    std::set<std::string> seen;
    for (const RecordingJob& job : jobs) seen.insert(relative_text(job.video, "."));
    std::vector<Problem> left;
    for (const Path& path : paths) {
        diagnostics.attempt([&] {
            for (const Path& video : is_a_folder(path) ? videos_in(path) : std::vector<Path>{}) {
                if (seen.insert(relative_text(video, ".")).second)
                    left.push_back(
                        {video.generic_string(), "not measured: no spec names it. Write one, or give a --preset"});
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

/// So that a slip of the arguments cannot replace a video, a spec or a table of attacks.
void require_safe_outputs(const RecordingOutputs& outputs, const std::vector<RecordingJob>& jobs) {
    if (!outputs.annotated_video.empty() && (jobs.size() > 1 || extension_of(outputs.annotated_video) != ".mp4"))
        throw Error(outputs.annotated_video.generic_string(), "--annotate writes one .mp4, of one recording");
    if (!outputs.gcsim.empty() && extension_of(outputs.gcsim) != ".go")
        throw Error(outputs.gcsim.generic_string(), "--gcsim writes a file that ends in .go");
    if (outputs.csv.empty()) return;
    if (extension_of(outputs.csv) != ".csv")
        throw Error(outputs.csv.generic_string(), "--csv writes a file that ends in .csv");
    for (const RecordingJob& job : jobs) {
        if (looks_attacks_up_in(job, outputs.csv))
            throw Error(outputs.csv.generic_string(), "this is one of the inputs; name another file to write");
    }
}

}  // namespace

FoundRecordings find_recordings(const std::vector<Path>& paths, const std::string& preset, const std::string& profile,
                                Diagnostics& diagnostics) {
    const auto given_profile = profile.empty() ? nullptr : std::make_shared<const Profile>(load_profile(profile, {}));
    const auto given_preset = preset.empty() ? std::nullopt : std::optional{Preset(preset, {}, given_profile)};
    JobList list;
    Diagnostics search;
    for (const Path& path : paths) {
        list.add(path, given_preset, search);
        warn_of_broken_links(path, search);
    }
    if (list.jobs.empty() && search.errors.empty() && !paths.empty())
        search.errors.push_back(
            {paths.front().generic_string(), "there is no spec here. For bare videos, give a --preset"});
    FoundRecordings found{std::move(list.jobs), search.errors};
    for (RecordingJob& job : found.jobs) job.profile = given_profile;
    if (!given_preset && !found.jobs.empty()) {
        for (const Problem& video : videos_without_a_spec(paths, found.jobs, search)) {
            search.warnings.push_back(video);
            found.left_out.push_back(video);
        }
    }
    diagnostics.add(search);
    return found;
}

FoundRecordings find_bare_videos(const std::vector<Path>& paths, const BareVideo& bare, Diagnostics& diagnostics) {
    FoundRecordings found;
    for (const Path& path : paths) {
        diagnostics.attempt([&] {
            for (const Path& video : find_videos(path)) found.jobs.push_back({.video = video, .bare = bare});
        });
    }
    return found;
}

CountSheet measure_recordings(const FoundRecordings& found, const RecordingOutputs& outputs, const Batch& batch,
                              Diagnostics& diagnostics) {
    require_safe_outputs(outputs, found.jobs);
    std::vector<RecordingExtras> extras;
    std::set<std::string> prefixes;
    for (const RecordingJob& job : found.jobs) {
        extras.push_back({.shown = outputs.shows_json ? ShownAs::JsonText : ShownAs::Text,
                          .annotated_video = outputs.annotated_video});
        if (!outputs.evidence_folder.empty())
            extras.back().evidence_prefix = outputs.evidence_folder / unused_name(job.video.stem().string(), prefixes);
    }
    CsvCells others;
    const auto use = [&](const RecordingSummary&, const Bundle& bundle, size_t) {
        std::ranges::move(Json::parse(bundle.at(kCellsPart)).get<CsvCells>(), std::back_inserter(others));
        if (outputs.show) outputs.show(bundle.at(kShownPart));
    };
    CountSheet sheet = measure_jobs(found.jobs, ".", batch, diagnostics, [&](size_t i) { return extras[i]; }, use);
    if (!outputs.gcsim.empty() && !found.jobs.empty())
        diagnostics.attempt([&] { write_gcsim_file(outputs.gcsim, sheet, found.jobs, diagnostics); });
    if (outputs.csv.empty() || found.jobs.empty()) return sheet;
    std::ranges::move(left_out_cells(found.left_out), std::back_inserter(others));
    diagnostics.attempt([&] { write_atomically(outputs.csv, results_csv(sheet, others)); });
    return sheet;
}

}  // namespace framewise
