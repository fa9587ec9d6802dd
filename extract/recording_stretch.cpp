#include "extract/recording_stretch.h"

#include <algorithm>

#include "extract/video/video_reader.h"

namespace framewise {
namespace {

/// Frames before the first that is needed, for the probes to learn the scene's noise; and after the last, for a move
/// that starts within a window to end.
constexpr int kLeadIn = 240;
constexpr int kLeadOut = 600;
/// Passing over fewer frames than this would not pay for listing them.
constexpr int kLeastSaving = 300;

template <typename Frame>
void pad(std::vector<Frame>& frames, const VideoStretch& stretch, const Frame& before, const Frame& after) {
    frames.insert(frames.begin(), static_cast<size_t>(stretch.frames.start), before);
    frames.resize(stretch.times.size(), after);
}

}  // namespace

std::optional<VideoStretch> VideoStretch::for_request(const Path& video, const PassRequest& request) {
    if (!request.needed) return std::nullopt;
    VideoStretch stretch{{}, VideoReader::listed_times(video)};
    const auto count = static_cast<int>(stretch.times.size());
    const auto [first, last] = *request.needed;
    // A mark past the end is reported by a whole pass, in the video's own numbers.
    const auto is_past = [&](const Mark& mark) { return mark.frame >= count; };
    if (first >= count || std::ranges::any_of(request.actors, is_past) ||
        (request.meter && is_past(request.meter->mark)) ||
        std::ranges::any_of(request.cues, [&](const CueMark& cue) { return cue.active_frame >= count; }))
        return std::nullopt;
    stretch.frames = {first >= kLeadIn + kLeastSaving ? first - kLeadIn : 0,
                      last < count - kLeadOut - kLeastSaving ? last + kLeadOut : count};
    return stretch.frames.end - stretch.frames.start < count ? std::optional(stretch) : std::nullopt;
}

PassRequest VideoStretch::within(PassRequest request) const {
    for (Mark& mark : request.actors) mark.frame -= frames.start;
    for (CueMark& cue : request.cues) cue.active_frame -= frames.start;
    for (Landmark& landmark : request.landmarks) landmark.frame -= frames.start;
    if (request.meter) request.meter->mark.frame -= frames.start;
    if (auto& motion = request.motion_frames) motion = {motion->first - frames.start, motion->second - frames.start};
    return request;
}

void VideoStretch::widen(RecordingSignals& signals) const {
    signals.decoded = {frames.start, frames.start + static_cast<int>(signals.world.size())};
    pad(signals.world, *this, {}, {});
    for (size_t i = 0; i < times.size(); ++i) signals.world[i].seconds = times[i];
    for (SubjectSeries& subject : signals.subjects) {
        subject.mark.frame += frames.start;
        const auto still = [](const SubjectChange& at) { return SubjectChange{at.centre_x, at.centre_y}; };
        pad(subject.frames, *this, still(subject.frames.front()), still(subject.frames.back()));
    }
    for (StopSample& sample : signals.stops.samples) sample.frame += frames.start;
    for (CueSeries& cue : signals.cues) {
        cue.mark.active_frame += frames.start;
        const auto unseen = [](const CueFrame& at) { return CueFrame{at.level, at.shade, false}; };
        pad(cue.frames, *this, unseen(cue.frames.front()), unseen(cue.frames.back()));
    }
    for (Track& track : signals.tracks.all) track.first += frames.start;
    if (!signals.outlines.empty()) {
        pad(signals.outlines, *this, {}, {});
        signals.tracks.seconds = times;
    }
    if (!signals.meter.frames.empty()) pad(signals.meter.frames, *this, {}, {});
}

}  // namespace framewise
