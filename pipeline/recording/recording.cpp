#include "pipeline/recording/recording.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/subject/actor_finder.h"
#include "extract/video/frame_limit.h"
#include "pipeline/recording/action_reads.h"
#include "pipeline/recording/corrections.h"
#include "pipeline/recording/count_reads.h"
#include "pipeline/recording/hitlag_read.h"
#include "pipeline/recording/needed_frames.h"

namespace framewise {

struct DecodedPass {
    PassRequest request;
    size_t candidates = 0;  ///< How many of the actors are the subject, or guesses at it.
    RecordingSignals signals{};
};

namespace {

void warn_about_rate(Recording& recording) {
    const CaptureHealth& health = recording.footage.timeline.health;
    if (health.picture_fps <= 0 || health.picture_fps >= 0.9 * std::min(health.capture_fps, recording.spec.game_fps))
        return;
    recording.warnings.push_back(
        fmt::format("the game shows only {} new pictures a second; if that is its tick rate, set the game's fps to it",
                    number_text(health.picture_fps, 1)));
}

/// A count across a break in the clock is flagged and widened, as one across a lost frame is.
void mark_as_faults(const std::vector<ClockBreak>& breaks, Timeline& timeline) {
    for (const auto& [frame, unsure_seconds] : breaks) {
        const auto moment = std::ranges::lower_bound(timeline.moments, frame, {}, &Moment::frame);
        if (moment == timeline.moments.end()) return;
        moment->after_fault = true;
        moment->unsure_ticks += unsure_seconds * timeline.game_fps;
    }
}

/// Two extensions are shared with files that are no videos.
bool only_looks_like_a_video(const Path& file) {
    // TypeScript, and MPEG's transport stream, whose packets of 188 bytes each begin with "G".
    constexpr size_t kPacket = 188;
    const std::string extension = extension_of(file);
    if (extension != ".ts" && extension != ".webp") return false;
    const std::string head = read_head(file, 2 * kPacket + 1);
    // A still WebP. An animated one is kept, so that it is refused by name.
    if (extension == ".webp") return head.find("ANIM") == std::string::npos;
    return head.size() <= 2 * kPacket || head[0] != 'G' || head[kPacket] != 'G' || head.back() != 'G';
}

bool needs_a_subject(const Spec& spec) {
    return !spec.hitlag_reads.empty() || !spec.move_reads.empty();
}

DecodedPass decode(const Spec& spec, const Progress& progress) {
    require_frame_limit(spec.video);
    DecodedPass pass{request_for_counts(spec)};
    PassRequest& request = pass.request;
    // A count has a subject too, so that it can leave hitlag out.
    if (needs_a_subject(spec) || !spec.count_reads.empty())
        request.actors = spec.subject ? std::vector{*spec.subject} : find_actors(spec.video);
    pass.candidates = request.actors.size();
    request.poses = pass.candidates > 0;
    if (pass.candidates > 0 && spec.victim) request.actors.push_back(*spec.victim);
    request_for_actions(spec, request);
    request.needed = needed_frames(spec, request);
    request.progress = progress;
    pass.signals = read_recording(spec.video, request);
    request.progress = {};
    return pass;
}

void make_reads(Recording& recording, DecodedPass pass) {
    const Spec& spec = recording.spec;
    auto& [request, candidates, signals] = pass;
    if (candidates == 0 && needs_a_subject(spec)) {
        recording.failures.push_back({"hitlag", "no actor was found moving in the video; give the subject's box"});
    } else if (candidates == 0 && !spec.count_reads.empty()) {
        recording.warnings.emplace_back(
            "no actor was found moving in the video, so no hitlag is left out of its counts");
    }
    recording.truncation = signals.truncation;
    recording.warnings.insert(recording.warnings.end(), signals.warnings.begin(), signals.warnings.end());
    std::ranges::transform(signals.world, std::back_inserter(recording.footage.frame_seconds), &WorldChange::seconds);
    recording.footage.decoded = signals.decoded;
    recording.footage.timeline = build_timeline(signals.world, signals.decoded, spec.game_fps);
    mark_as_faults(signals.clock_breaks, recording.footage.timeline);
    warn_about_rate(recording);

    if (candidates > 0) count_actors(recording, std::move(signals.subjects), candidates);
    apply_corrections(Corrected::Hitlag, recording);
    apply_corrections(Corrected::VictimHitlag, recording);
    make_count_reads(recording, request, signals);
    make_hitlag_reads(recording);
    make_action_reads(recording, request, signals);
}

}  // namespace

Recording measure_recording(const Spec& spec, const Progress& progress, std::shared_ptr<const DecodedPass>* pass) {
    if (pass != nullptr && !*pass) *pass = std::make_shared<const DecodedPass>(decode(spec, progress));
    Recording recording{spec};
    make_reads(recording, pass != nullptr ? **pass : decode(spec, progress));
    if (!spec.unmatched.empty()) recording.failures.push_back({"count", spec.unmatched});
    return recording;
}

std::vector<Count> Recording::all_counts() const {
    std::vector<Count> all = counts;
    for (const std::vector<Count>& figures : moves) all.insert(all.end(), figures.begin(), figures.end());
    return all;
}

void Recording::require_frame(int frame, std::string_view what) const {
    if (frame < footage.frames()) return;
    // A warning may say why the video ends there.
    throw Error(spec.name.string(),
                fmt::format("{} names frame {}, but the last frame is {}{}{}", what, frame, footage.frames() - 1,
                            warnings.empty() ? "" : "; ", join(warnings, "; ")));
}

std::vector<Path> videos_in(const Path& folder) {
    std::vector<Path> videos = find_files(folder, {".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".flv", ".ts",
                                                   ".m2ts", ".mpg", ".mpeg", ".wmv", ".ogv", ".gif", ".apng", ".webp"});
    std::erase_if(videos, only_looks_like_a_video);
    return videos;
}

std::vector<Path> find_videos(const Path& path) {
    if (!is_a_folder(path)) return {path};
    std::vector<Path> videos = videos_in(path);
    if (videos.empty()) throw Error(path.string(), "there is no video in this folder");
    return videos;
}

void draw_evidence(const Recording& recording, const EvidenceSink& sink) {
    draw_event_evidence(recording.spec.video, recording.footage, recording.all_counts(), sink);
    draw_movement_evidence(recording.footage.frame_seconds, recording.movement, sink);
}

void write_annotated(const Recording& recording, const Path& file) {
    if (is_same_file(file, recording.spec.video))
        throw Error(file.string(), "this is the recording itself; name another file to write");
    write_annotated_video(recording.spec.video, recording.footage, recording.all_counts(), recording.movement, file);
}

}  // namespace framewise
