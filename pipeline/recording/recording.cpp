#include "pipeline/recording/recording.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/subject/actor_finder.h"
#include "pipeline/recording/action_reads.h"
#include "pipeline/recording/corrections.h"
#include "pipeline/recording/count_reads.h"
#include "pipeline/recording/hitlag_read.h"
#include "reference/pictures/evidence.h"

namespace framewise {
namespace {

void warn_about_rate(Recording& recording) {
    const CaptureHealth& health = recording.footage.timeline.health;
    if (health.picture_fps <= 0 || health.picture_fps >= 0.9 * std::min(health.capture_fps, recording.spec.game_fps))
        return;
    recording.warnings.push_back(
        fmt::format("the game shows only {} new pictures a second; if that is its tick rate, set the game's fps to it",
                    number_text(health.picture_fps, 1)));
}

/// The subject, or the guesses at it. A count needs one too, so that it can leave hitlag out.
std::vector<Mark> subjects_to_follow(Recording& recording) {
    const Spec& spec = recording.spec;
    const bool is_needed = !spec.hitlag_reads.empty() || !spec.move_reads.empty();
    if (!is_needed && spec.count_reads.empty()) return {};
    std::vector<Mark> marks = spec.subject ? std::vector{*spec.subject} : find_actors(spec.video);
    if (marks.empty() && is_needed) {
        recording.failures.push_back({"hitlag", "no actor was found moving in the video; give the subject's box"});
    } else if (marks.empty()) {
        recording.warnings.emplace_back(
            "no actor was found moving in the video, so no hitlag is left out of its counts");
    }
    return marks;
}

void make_reads(Recording& recording, Diagnostics& diagnostics) {
    const Spec& spec = recording.spec;
    PassRequest request = request_for_counts(spec);
    request.actors = subjects_to_follow(recording);
    const size_t candidates = request.actors.size();
    if (candidates > 0 && spec.victim) request.actors.push_back(*spec.victim);
    request_for_actions(spec, request);
    RecordingSignals signals = read_recording(spec.video, request);
    if (!signals.truncation.empty()) diagnostics.errors.push_back({spec.video.string(), signals.truncation});
    recording.warnings.insert(recording.warnings.end(), signals.warnings.begin(), signals.warnings.end());
    std::ranges::transform(signals.world, std::back_inserter(recording.footage.frame_seconds), &WorldChange::seconds);
    recording.footage.timeline = build_timeline(signals.world, spec.game_fps);
    warn_about_rate(recording);

    if (candidates > 0) count_actors(recording, std::move(signals.subjects), candidates);
    apply_corrections(Corrected::Hitlag, recording);
    apply_corrections(Corrected::VictimHitlag, recording);
    make_count_reads(recording, request, signals);
    make_hitlag_reads(recording);
    make_action_reads(recording, request, signals);
}

}  // namespace

Recording measure_recording(const Spec& spec, Diagnostics& diagnostics) {
    Recording recording{spec};
    make_reads(recording, diagnostics);
    if (!spec.unmatched.empty()) recording.failures.push_back({"count", spec.unmatched});
    for (const ReadFailure& failure : recording.failures)
        diagnostics.failures.push_back({spec.name().string(), failure.why});
    for (const std::string& warning : recording.warnings)
        diagnostics.warnings.push_back({spec.video.string(), warning});
    return recording;
}

std::vector<Count> Recording::all_counts() const {
    std::vector<Count> all = counts;
    for (const std::vector<Count>& figures : moves) all.insert(all.end(), figures.begin(), figures.end());
    return all;
}

void Recording::require_frame(int frame, std::string_view what) const {
    if (frame < footage.frames()) return;
    throw Error(spec.name().string(),
                fmt::format("{} names frame {}, but the last frame is {}", what, frame, footage.frames() - 1));
}

std::vector<Path> find_videos(const Path& path) {
    if (!is_a_folder(path)) return {path};
    std::vector<Path> videos =
        find_files(path, {".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".flv", ".ts", ".gif"});
    if (videos.empty()) throw Error(path.string(), "there is no video in this folder");
    return videos;
}

void write_evidence(const Recording& recording, const Path& prefix) {
    write_hitlag_evidence(recording.spec.video, recording.footage, prefix);
    write_count_evidence(recording.spec.video, recording.footage, recording.all_counts(), prefix);
    write_movement_evidence(recording.footage.frame_seconds, recording.movement, prefix);
}

void write_annotated(const Recording& recording, const Path& file) {
    if (is_same_file(file, recording.spec.video))
        throw Error(file.string(), "this is the recording itself; name another file to write");
    write_annotated_video(recording.spec.video, recording.footage, recording.all_counts(), recording.movement, file);
}

}  // namespace framewise
