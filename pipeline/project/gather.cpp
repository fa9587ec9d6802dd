#include "pipeline/project/gather.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/text.h"
#include "locomotion/table/clip_names.h"
#include "measure/clip/root_motion.h"
#include "pipeline/project/project_moves.h"
#include "pipeline/project/storable.h"
#include "pipeline/recording/findings.h"
#include "pipeline/sheets.h"

namespace framewise {
namespace {

/// A scale that put centimetres right stays in the project when the clip is exported again in metres.
void doubt_a_stale_scale(const ReadClipFile& read, Diagnostics& diagnostics) {
    const std::optional<double> scale = read.job.options.scale;
    if (!scale) return;
    std::vector<double> sizes;
    for (const RootTrack& take : read.contents.clips) {
        if (take.skeleton_size) sizes.push_back(*take.skeleton_size);
    }
    for (const Capsule& capsule : read.contents.capsules) {
        if (capsule.is_body) sizes.push_back(capsule.height);
    }
    const auto is_suspect = [](double size) {
        return has_suspect_size({.name = {}, .root = {}, .skeleton_size = size});
    };
    const auto spoilt =
        std::ranges::find_if(sizes, [&](double size) { return is_suspect(size) && !is_suspect(size / *scale); });
    if (spoilt == sizes.end()) return;
    diagnostics.warnings.push_back(
        {read.job.file.generic_string(),
         fmt::format("the project's scale of {} makes its body {} m in size, and without it that is {} m; if the file "
                     "is now in metres, remove the \"scale\"",
                     *scale, number_text(*spoilt, 3), number_text(*spoilt / *scale, 3))});
}

/// The project's assignments of this file, each with its clip's own name. One that fits no clip is an error.
std::vector<ClipAssignment> assignments_of(const ReadClipFile& read, const Project& project, Diagnostics& diagnostics) {
    std::vector<std::string> names;
    std::ranges::transform(read.contents.clips, std::back_inserter(names), &RootTrack::name);
    std::vector<ClipAssignment> assignments;
    for (auto [file, assignment] : project.assigned) {
        if (!is_same_file(file, read.job.file)) continue;
        auto named = std::ranges::find(names, assignment.take);
        if (named == names.end())
            named = std::ranges::find_if(
                names, [&](const std::string& name) { return same_ignoring_case(name, assignment.take); });
        if (assignment.take.empty() && names.size() == 1) named = names.begin();
        const auto refuse = [&](const std::string& why) {
            diagnostics.errors.push_back({file.generic_string(), fmt::format("it is assigned to {} {}, but {}",
                                                                             assignment.body, assignment.action, why)});
        };
        const auto is_fed = [&](const ClipRule& rule) {
            return project.profile.find_field(rule.field)->action == assignment.action;
        };
        if (named == names.end()) {
            refuse(assignment.take.empty() ? fmt::format("it holds {}; say which with \"take\": {}",
                                                         counted(names.size(), "clip"), join(names, ", "))
                                           : "it has an " + unknown_name("take", assignment.take, names));
        } else if (std::ranges::none_of(clip_rules_of(project.profile), is_fed)) {
            diagnostics.warnings.push_back(
                {file.generic_string(),
                 fmt::format("it is assigned to {}, which has no field that a clip shows", assignment.action)});
        } else {
            assignments.push_back({*named, assignment.body, assignment.action});
        }
    }
    return assignments;
}

MoveClips gather_clips(const Project& project, const ProjectInputs& inputs, const Batch& batch, Gathered& gathered,
                       Diagnostics& diagnostics) {
    MoveClips clips;
    clips.events = project.events;
    std::vector<ClipSource> sources;
    for (ReadClipFile& read : read_clips(inputs.clips, batch, diagnostics)) {
        const Path& file = read.job.file;
        for (const std::string& why : read.contents.unusable_clips)
            diagnostics.warnings.push_back({file.generic_string(), why});
        doubt_a_stale_scale(read, diagnostics);
        diagnostics.attempt([&] {
            const Input input = batch.cache->input_at(file, project.folder());
            clips.add(input, read.contents);
            for (const ClipTiming& clip : read.contents.motionless) {
                if (!MoveClip{clip}.has_an_event(clips.events))
                    diagnostics.warnings.push_back(
                        {file.generic_string(), fmt::format("clip \"{}\": {}", clip.name, clip.why_no_motion)});
            }
            std::vector<ClipAssignment> assignments = assignments_of(read, project, diagnostics);
            sources.push_back({input, std::move(read.contents), read.job.options.scale, std::move(assignments)});
        });
    }
    Findings& findings = gathered.findings = read_fields_from_clips(project.profile, sources, diagnostics.warnings);
    const auto was_read = [](const Gap& gap) { return !gap.origin.inputs.empty(); };
    const auto is_a_move = [&](const MoveClip& clip) { return clip.has_an_event(clips.events); };
    if (!project.clips.empty() && findings.readings.empty() && std::ranges::none_of(clips.all(), is_a_move) &&
        std::ranges::none_of(findings.gaps, was_read))
        diagnostics.warnings.push_back({project.file.generic_string(),
                                        "no clip is named as a body type's: the profile looks for " +
                                            project.profile.clip_pattern + ". Say what each file is under \"assign\""});

    std::set<std::string> named;
    for (const Reading& reading : findings.readings) named.insert(reading.exhibits.begin(), reading.exhibits.end());
    for (const ClipSource& source : sources) {
        for (const RootTrack& take : source.contents.clips) {
            if (named.contains(curve_exhibit(source, take))) gathered.curves.emplace(curve_exhibit(source, take), take);
        }
    }
    return clips;
}

std::vector<FilmedTake> gather_recordings(const Project& project, const ProjectInputs& inputs, const Batch& batch,
                                          Gathered& gathered, Diagnostics& diagnostics) {
    std::vector<Origin> origins(inputs.recordings.size());
    std::vector<FilmedTake> takes(inputs.recordings.size());
    const auto use = [&](const RecordingSummary& summary, const Bundle&, size_t i) {
        const RecordingJob& job = inputs.recordings[i];
        origins[i] = origin_of(job, summary, project.folder(), *batch.cache);
        const std::optional<JsonView> rate = job.layers().find("gameFps");
        takes[i] = {origins[i], rate ? rate->number() : kTicksASecond, summary.predictions};
        if (!summary.predictions.empty()) takes[i].hitlag = summary.actors.front().events;
        add_recording_findings({job, i, summary, origins[i], project.folder()}, project.profile, gathered.findings);
    };
    gathered.counts = measure_jobs(inputs.recordings, project.folder(), batch, diagnostics, report_pictures, use);
    for (const SheetItem& item : gathered.counts.items)
        add_item_findings(gathered.counts, item, origins, gathered.findings);
    return takes;
}

/// Gives the project's own, which stay valid while `gathered.sheets` does.
std::vector<ReadSheet> gather_sheets(const Project& project, const ProjectInputs& inputs, const MoveClips& clips,
                                     int fps, const Batch& batch, Gathered& gathered, Diagnostics& diagnostics) {
    std::vector<ReadSheet> read;
    gathered.sheets.reserve(project.sheets.size() + 1);
    for (const SheetInput& input : project.sheets) {
        diagnostics.attempt([&] {
            SheetReading reading = input.reading;
            SheetOptions options = input.options;
            reading.fps = options.fps = fps;
            FrameSheet sheet = load_sheet(input.path, reading, {batch.jobs, batch.progress}, diagnostics);
            require_named_columns(reading, {&sheet});
            sheet.file = relative_text(input.path, project.folder());
            const SheetReport& report = gathered.sheets.emplace_back(study_sheet(std::move(sheet), options, clips));
            read.push_back({input, report.data,
                            is_a_folder(input.path)
                                ? Input{report.data.sheet.file, sha256_of_text(frame_sheet_csv(report))}
                                : batch.cache->input_at(input.path, project.folder())});
        });
    }
    if (const std::optional<FrameSheet> counted = counted_sheet(gathered.counts, "counted moves", inputs.recordings))
        gathered.sheets.push_back(study_sheet(*counted, {}, clips));
    return read;
}

}  // namespace

Gathered gather(const Project& project, const ProjectInputs& inputs, const Batch& batch, Diagnostics& diagnostics) {
    Gathered gathered;
    const MoveClips clips = gather_clips(project, inputs, batch, gathered, diagnostics);
    const std::vector<FilmedTake> takes = gather_recordings(project, inputs, batch, gathered, diagnostics);
    for (const std::vector<Reading>* typed : {&project.readings, &project.profile.published})
        std::ranges::copy(*typed, std::back_inserter(gathered.findings.readings));
    if (project.dump) add_dump_findings(*project.dump, project.profile, project.file, gathered.findings, diagnostics);
    make_storable(gathered.findings, project.folder(), diagnostics);
    const auto fps = static_cast<int>(std::lround(combat_rate(project, gathered.counts, takes)));
    std::vector<ReadSheet> sheets = gather_sheets(project, inputs, clips, fps, batch, gathered, diagnostics);
    gathered.moves =
        rank_project_moves(project, {std::move(sheets), gathered.counts, takes, clips}, *batch.cache, diagnostics);
    return gathered;
}

}  // namespace framewise
