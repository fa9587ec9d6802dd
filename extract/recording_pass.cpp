#include "extract/recording_pass.h"

#include <future>

#include <fmt/core.h>
#include <opencv2/core.hpp>

#include "core/error.h"
#include "core/text.h"
#include "extract/camera/feature_probe.h"
#include "extract/cue/cue_levels.h"
#include "extract/meter/meter_probe.h"
#include "extract/recording_stretch.h"
#include "extract/stop/stop_probe.h"
#include "extract/subject/subject_probe.h"
#include "extract/video/world_probe.h"

namespace framewise {
namespace {

/// For all of a recording's cues together: about a minute of six cues before any frame is passed over.
constexpr size_t kCueBytes = 160 * kMebibyte;

constexpr int kMostFollowed = 18'000;  // Frames: about 1.3 GB of tracks.

[[noreturn]] void refuse_to_follow(const Path& video) {
    throw Error(video.generic_string(),
                fmt::format("the marks and motion reads span more than the limit of {} frames; give "
                            "each read its \"frames\", near the marks",
                            kMostFollowed));
}

void require_room_for_tracks(std::pair<int, int> followed, const Path& video) {
    const int64_t last_allowed = int64_t{followed.first} + kMostFollowed;
    if (followed.second > last_allowed && has_more_frames_than(video, last_allowed + 1)) refuse_to_follow(video);
}

/// With the reason, if the video ends before its file does.
std::string last_frame_text(const VideoReader& reader) {
    std::vector<std::string> parts = reader.damage();
    parts.insert(parts.begin(), fmt::format("the last frame is {}", reader.index()));
    return join(parts, "; ");
}

/// Replaces the times that the probes were given as they went.
void set_times(FrameTimes times, RecordingSignals& signals) {
    for (size_t i = 0; i < signals.world.size(); ++i) signals.world[i].seconds = times.seconds.at(i);
    if (!signals.tracks.seconds.empty()) signals.tracks.seconds = times.seconds;
    signals.clock_breaks = std::move(times.breaks);
}

void start(VideoReader& reader, const std::optional<VideoStretch>& stretch) {
    if (stretch) reader.narrow_to(stretch->frames.start, stretch->frames.end - 1, stretch->times);
    reader.next();
}

void go_on_to_mark(VideoReader& reader, int frame, const Path& video) {
    while (reader.index() < frame) {
        if (!reader.next())
            throw Error(video.generic_string(),
                        fmt::format("a box is marked on frame {}, but {}", frame, last_frame_text(reader)));
    }
}

std::vector<CueSeries> levels_of(const std::vector<CueProbe>& cues, const VideoReader& reader, const Path& video) {
    std::vector<std::future<CueSeries>> levels;
    for (const CueProbe& probe : cues) {
        const CueMark& mark = probe.mark;
        if (mark.active == CueActive::AsOnFrame && mark.active_frame > reader.index()) {
            throw Error(video.generic_string(), fmt::format("the cue \"{}\" is active on frame {}, but {}", mark.name,
                                                            mark.active_frame, last_frame_text(reader)));
        }
        levels.push_back(std::async(std::launch::async, [&probe] { return read_levels(probe); }));
    }
    std::vector<CueSeries> series;
    for (std::future<CueSeries>& one : levels) series.push_back(one.get());
    return series;
}

/// The whole picture's change, which the hitlag probe needs before it sees the frame.
WorldChange watch_picture(VideoReader& reader, const std::vector<SubjectProbe>& actors, WorldProbe& world,
                          std::optional<StopProbe>& stops) {
    const Picture picture = stops ? reader.picture(stops->size()) : Picture{};
    const cv::Rect2d middle(0.2, 0.15, 0.6, 0.8);  // Where a fight usually is.
    WorldChange change;
    if (!actors.empty()) {
        change = world.watch(actors[0].brightness(), actors[0].stage, reader.seconds());
    } else {
        change = world.watch(stops ? picture.y : reader.rough_picture(WorldProbe::size()).y,
                             stops ? middle : cv::Rect2d(), reader.seconds());
    }
    std::vector<Box> boxes;
    std::ranges::transform(actors, std::back_inserter(boxes), &SubjectProbe::box);
    if (stops) stops->watch(reader.index(), picture, change, std::move(boxes));
    return change;
}

RecordingSignals read_stretch(const Path& video, const PassRequest& request,
                              const std::optional<VideoStretch>& stretch) {
    VideoReader reader(video);
    start(reader, stretch);
    // What is marked on a later frame is learned there first, so that it can be followed from the start.
    const auto learn_on = [&](int frame, const std::function<void(VideoReader&)>& learn) {
        if (frame == 0) return learn(reader);
        VideoReader ahead(video);
        start(ahead, stretch);
        go_on_to_mark(ahead, frame, video);
        learn(ahead);
    };
    const SubjectMeasures measures{request.poses, request.onsets};
    std::vector<SubjectProbe> actors;
    actors.reserve(request.actors.size());
    for (const Mark& mark : request.actors)
        learn_on(mark.frame, [&](VideoReader& marked) { actors.emplace_back(marked, mark, measures, video); });
    std::vector<CueProbe> cues;
    cues.reserve(request.cues.size());
    for (const CueMark& mark : request.cues)
        cues.emplace_back(mark, reader.size(), kCueBytes / request.cues.size(), video);

    std::optional<FeatureProbe> features;
    if (request.motion_frames)
        features.emplace(reader.size(), request.landmarks, request.motion_frames->first, request.motion_frames->second);

    std::optional<MeterProbe> meter;
    if (request.meter)
        learn_on(request.meter->mark.frame, [&](VideoReader& marked) { meter.emplace(marked, *request.meter, video); });

    std::optional<StopProbe> stops;
    if (request.stops) stops.emplace(*request.stops, reader.size(), request.actors);

    RecordingSignals signals;
    WorldProbe world(request.cuts);
    do {
        for (SubjectProbe& probe : actors) probe.watch(reader);
        for (CueProbe& probe : cues) probe.watch(reader);
        if (features) {
            // For a file whose header understates its length.
            const auto [first, last] = *request.motion_frames;
            if (std::min(reader.index(), last) - first > kMostFollowed) refuse_to_follow(video);
            features->watch(reader, actors.empty() ? nullptr : actors.data());
        }
        if (meter) meter->watch(reader);
        signals.world.push_back(watch_picture(reader, actors, world, stops));
        if (request.progress) request.progress(reader.share());
    } while (reader.next());

    for (SubjectProbe& probe : actors) signals.subjects.push_back(std::move(probe.series));
    if (stops) {
        signals.stops = stops->finish();
        signals.grids = std::move(stops->kept);
    }
    signals.cues = levels_of(cues, reader, video);
    if (features) {
        features->finish();
        signals.tracks = std::move(features->tracks);
        signals.outlines = std::move(features->outlines);
    }
    if (meter) signals.meter = meter->finish();
    if (!stretch) set_times(reader.times(), signals);
    signals.warnings = reader.warnings();
    signals.is_damaged = !reader.damage().empty();
    signals.truncation = reader.truncation();
    signals.decoded = {0, reader.index() + 1};
    return signals;
}

}  // namespace

RecordingSignals read_recording(const Path& video, const PassRequest& request) {
    cv::setNumThreads(0);  // The patches are too small to share out, and the decoder has the other cores.
    if (request.motion_frames) require_room_for_tracks(*request.motion_frames, video);
    if (const std::optional<VideoStretch> stretch = VideoStretch::for_request(video, request)) {
        RecordingSignals signals = read_stretch(video, stretch->within(request), stretch);
        // A frame that fails to decode upsets the numbering, which only a pass from the start can then get right.
        if (!signals.is_damaged && signals.decoded.end == stretch->frames.end - stretch->frames.start) {
            stretch->widen(signals);
            return signals;
        }
    }
    return read_stretch(video, request, std::nullopt);
}

Box read_picture_box(const Path& video) {
    const cv::Size2d size = VideoReader(video).size();
    return {0, 0, size.width, size.height};
}

}  // namespace framewise
