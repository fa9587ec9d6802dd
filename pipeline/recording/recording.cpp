#include "pipeline/recording/recording.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/subject/actor_finder.h"
#include "extract/video/frame_limit.h"
#include "model/model_file.h"
#include "pipeline/recording/actors.h"
#include "pipeline/spec/spec_keys.h"

namespace framewise {
namespace {

void warn_about_rate(Recording& recording) {
    constexpr double kLeastShare = 0.9;  // Of the expected rate. A few repeated frames stay above it.
    const CaptureHealth& health = recording.footage.timeline.health;
    if (health.picture_fps <= 0 ||
        health.picture_fps >= kLeastShare * std::min(health.capture_fps, recording.spec.game_fps))
        return;
    recording.warnings.push_back(
        fmt::format("the game shows only {} new pictures a second; if that is its tick rate, set the game's fps to it",
                    number_text(health.picture_fps, 1)));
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

/// From the first window or mark to the last; empty for the whole video. An actor is followed from where it was marked,
/// since it could be anywhere by the time that a window opens.
std::optional<std::pair<int, int>> needed_frames(const Spec& spec, const Needs& needs) {
    std::vector<int> frames = needs.frames;
    if (frames.empty()) return std::nullopt;
    for (const SpecCorrection& entry : spec.corrections)
        frames.insert(frames.end(), {entry.correction.start, std::max(entry.correction.start, entry.correction.end)});
    for (const Mark& mark : needs.pass.actors) frames.push_back(mark.frame);
    for (const CueMark& cue : needs.pass.cues) {
        if (cue.active == CueActive::AsOnFrame) frames.push_back(cue.active_frame);
    }
    const auto [first, last] = std::ranges::minmax(frames);
    return first == 0 && last == Window{}.last ? std::nullopt : std::optional(std::pair{first, last});
}

DecodedPass decode(const Spec& spec, const Progress& progress, bool keeps_grids = false) {
    require_frame_limit(spec.video);
    DecodedPass pass{};
    Needs& needs = pass.needs;
    for (const SpecRead& entry : spec.reads) entry.read->request(spec, needs);
    PassRequest& request = needs.pass;
    std::ranges::copy_if(spec.cues, std::back_inserter(request.cues),
                         [&](const CueMark& cue) { return needs.cues.contains(cue.name); });
    if (needs.subject != Needs::Subject::None && spec.subject) request.actors = {*spec.subject};
    if (needs.subject >= Needs::Subject::Halted) {
        request.stops = {spec.learned.empty() ? built_in_model() : read_learned(spec.learned), spec.game_fps,
                         spec.freeze, keeps_grids};
        // Hitlag needs no actor to be followed, and a pose does.
        if (request.actors.empty() && request.poses) request.actors = find_actors(spec.video);
        if (spec.victim) request.actors.push_back(*spec.victim);
    }
    request.needed = needed_frames(spec, needs);
    request.progress = progress;
    pass.signals = read_recording(spec.video, request);
    request.progress = {};
    return pass;
}

void make_reads(Recording& recording, DecodedPass pass) {
    const Spec& spec = recording.spec;
    const RecordingSignals& signals = pass.signals;
    recording.truncation = signals.truncation;
    recording.warnings.insert(recording.warnings.end(), signals.warnings.begin(), signals.warnings.end());
    std::ranges::transform(signals.world, std::back_inserter(recording.footage.frame_seconds), &WorldChange::seconds);
    recording.footage.decoded = signals.decoded;
    find_timeline_and_actors(pass, recording);
    warn_about_rate(recording);

    spec.format->call_each(&ReadKind::prepare, pass, recording);
    for (const SpecRead& entry : spec.reads) entry.read->measure(pass, recording);
    spec.format->call_each(&ReadKind::finish, recording);
    recording.warnings.insert(recording.warnings.end(), spec.unused.begin(), spec.unused.end());
}

}  // namespace

Recording measure_recording(const Spec& spec, const Progress& progress, std::shared_ptr<const DecodedPass>* pass) {
    if (pass != nullptr && !*pass) *pass = std::make_shared<const DecodedPass>(decode(spec, progress));
    Recording recording{spec};
    make_reads(recording, pass != nullptr ? **pass : decode(spec, progress));
    if (!spec.unmatched.empty()) recording.failures.push_back({"count", spec.unmatched});
    return recording;
}

Recording measure_to_learn(const Spec& spec, const Progress& progress, KeptGrids& grids) {
    DecodedPass pass = decode(spec, progress, true);
    grids = std::move(pass.signals.grids);
    Recording recording{spec};
    make_reads(recording, std::move(pass));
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
    throw Error(spec.name.generic_string(),
                fmt::format("{} names frame {}, but the last frame is {}{}{}", what, frame, footage.frames() - 1,
                            warnings.empty() ? "" : "; ", join(warnings, "; ")));
}

std::vector<std::string_view> video_extensions() {
    return {".mp4",  ".m4v", ".mov",  ".mkv", ".webm", ".avi", ".flv",  ".ts",
            ".m2ts", ".mpg", ".mpeg", ".wmv", ".ogv",  ".gif", ".apng", ".webp"};
}

std::vector<Path> videos_in(const Path& folder) {
    std::vector<Path> videos = find_files(folder, video_extensions());
    std::erase_if(videos, only_looks_like_a_video);
    return videos;
}

std::vector<Path> find_videos(const Path& path) {
    if (!is_a_folder(path)) return {path};
    std::vector<Path> videos = videos_in(path);
    if (videos.empty()) throw Error(path.generic_string(), "there is no video in this folder");
    return videos;
}

void draw_evidence(const Recording& recording, const EvidenceSink& sink) {
    // The frames round every hitlag, cue and count are drawn together, to read the video only once more.
    draw_event_evidence(recording.spec.video, recording.footage, recording.all_counts(), sink);
    recording.spec.format->call_each(&ReadKind::draw, recording, sink);
}

void write_annotated(const Recording& recording, const Path& file) {
    if (is_same_file(file, recording.spec.video))
        throw Error(file.generic_string(), "this is the recording itself; name another file to write");
    write_annotated_video(recording.spec.video, recording.footage, recording.all_counts(), recording.movement, file);
}

}  // namespace framewise
