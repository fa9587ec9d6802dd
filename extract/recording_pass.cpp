#include "extract/recording_pass.h"

#include <future>

#include <fmt/core.h>
#include <opencv2/core.hpp>

#include "core/error.h"
#include "extract/camera/feature_probe.h"
#include "extract/cue/cue_levels.h"
#include "extract/meter/meter_probe.h"
#include "extract/recording_stretch.h"
#include "extract/subject/subject_probe.h"
#include "extract/video/world_probe.h"

namespace framewise {
namespace {

/// For all of a recording's cues together: about a minute of six cues before any frame is passed over.
constexpr size_t kCueBytes = 160 * kMebibyte;

void require_room_for_tracks(int frame, std::pair<int, int> followed, const Path& video) {
    constexpr int kMostFollowed = 18'000;  // About 1.3 GB of tracks.
    if (frame > followed.second || frame - followed.first <= kMostFollowed) return;
    throw Error(video.string(), fmt::format("the marks and motion reads span more than the limit of {} frames; give "
                                            "each read its \"frames\", near the marks",
                                            kMostFollowed));
}

void start(VideoReader& reader, const std::optional<VideoStretch>& stretch) {
    if (stretch) reader.narrow_to(stretch->frames.start, stretch->frames.end - 1, stretch->times);
    reader.next();
}

void go_on_to_mark(VideoReader& reader, int frame, const Path& video) {
    while (reader.index() < frame) {
        if (!reader.next())
            throw Error(video.string(),
                        fmt::format("a box is marked on frame {}, but the last frame is {}", frame, reader.index()));
    }
}

std::vector<CueSeries> levels_of(const std::vector<CueProbe>& cues, int last_frame, const Path& video) {
    std::vector<std::future<CueSeries>> levels;
    for (const CueProbe& probe : cues) {
        const CueMark& mark = probe.mark;
        if (mark.active == CueActive::AsOnFrame && mark.active_frame > last_frame) {
            throw Error(video.string(), fmt::format("the cue \"{}\" is active on frame {}, but the last frame is {}",
                                                    mark.name, mark.active_frame, last_frame));
        }
        levels.push_back(std::async(std::launch::async, read_levels, std::cref(probe)));
    }
    std::vector<CueSeries> series;
    for (std::future<CueSeries>& one : levels) series.push_back(one.get());
    return series;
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

    RecordingSignals signals;
    WorldProbe world(request.cuts);
    do {
        for (SubjectProbe& probe : actors) probe.watch(reader);
        for (CueProbe& probe : cues) probe.watch(reader);
        if (features) {
            require_room_for_tracks(reader.index(), *request.motion_frames, video);
            features->watch(reader, actors.at(0));
        }
        if (meter) meter->watch(reader);
        signals.world.push_back(actors.empty()
                                    ? world.watch(reader.rough_picture(WorldProbe::size()).y, {}, reader.seconds())
                                    : world.watch(actors[0].brightness(), actors[0].stage, reader.seconds()));
        if (request.progress) request.progress(reader.share());
    } while (reader.next());

    for (SubjectProbe& probe : actors) signals.subjects.push_back(std::move(probe.series));
    signals.cues = levels_of(cues, reader.index(), video);
    if (features) {
        signals.tracks = std::move(features->tracks);
        signals.outlines = std::move(features->outlines);
    }
    if (meter) signals.meter = meter->finish();
    signals.warnings = reader.warnings();
    signals.truncation = reader.truncation();
    signals.decoded = {0, reader.index() + 1};
    return signals;
}

}  // namespace

RecordingSignals read_recording(const Path& video, const PassRequest& request) {
    cv::setNumThreads(0);  // The patches are too small to share out, and the decoder has the other cores.
    if (const std::optional<VideoStretch> stretch = VideoStretch::for_request(video, request)) {
        RecordingSignals signals = read_stretch(video, stretch->within(request), stretch);
        // A frame that fails to decode upsets the numbering, which only a pass from the start can then get right.
        if (signals.warnings.empty() && signals.decoded.end == stretch->frames.end - stretch->frames.start) {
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
