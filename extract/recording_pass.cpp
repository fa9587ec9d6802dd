#include "extract/recording_pass.h"

#include <future>

#include <fmt/core.h>
#include <opencv2/core.hpp>

#include "core/error.h"
#include "extract/camera/feature_probe.h"
#include "extract/cue/cue_levels.h"
#include "extract/meter/meter_probe.h"
#include "extract/subject/subject_probe.h"
#include "extract/video/world_probe.h"

namespace framewise {
namespace {

/// For all of a recording's cues together: about a minute of six cues before any frame is passed over.
constexpr size_t kCueBytes = 160 * kMebibyte;

/// What is marked on a later frame is learned there first, so that it can be followed from the start.
template <typename Probe, typename... Arguments>
Probe learned_on(int frame, VideoReader& at_start, const Path& file, const Arguments&... arguments) {
    if (frame == 0) return {at_start, arguments..., file};
    VideoReader ahead(file);
    while (ahead.index() < frame) {
        if (!ahead.next())
            throw Error(file.string(),
                        fmt::format("a box is marked on frame {}, but the last frame is {}", frame, ahead.index()));
    }
    return {ahead, arguments..., file};
}

}  // namespace

RecordingSignals read_recording(const Path& video, const PassRequest& request) {
    cv::setNumThreads(0);  // The patches are too small to share out, and the decoder has the other cores.
    VideoReader reader(video);
    reader.next();
    std::vector<SubjectProbe> actors;
    actors.reserve(request.actors.size());
    for (const Mark& mark : request.actors)
        actors.push_back(learned_on<SubjectProbe>(mark.frame, reader, video, mark, request.onsets));
    std::vector<CueProbe> cues;
    cues.reserve(request.cues.size());
    for (const CueMark& mark : request.cues)
        cues.emplace_back(mark, reader.size(), kCueBytes / request.cues.size(), video);

    std::optional<FeatureProbe> features;
    if (request.motion_frames)
        features.emplace(reader.size(), request.landmarks, request.motion_frames->first, request.motion_frames->second);

    std::optional<MeterProbe> meter;
    if (request.meter) meter = learned_on<MeterProbe>(request.meter->mark.frame, reader, video, *request.meter);

    RecordingSignals signals;
    WorldProbe world(request.cuts);
    do {
        for (SubjectProbe& probe : actors) probe.watch(reader);
        for (CueProbe& probe : cues) probe.watch(reader);
        if (features) features->watch(reader, actors.at(0));
        if (meter) meter->watch(reader);
        signals.world.push_back(actors.empty()
                                    ? world.watch(reader.rough_picture(WorldProbe::size()).y, {}, reader.seconds())
                                    : world.watch(actors[0].brightness(), actors[0].stage, reader.seconds()));
    } while (reader.next());

    for (SubjectProbe& probe : actors) signals.subjects.push_back(std::move(probe.series));
    std::vector<std::future<CueSeries>> levels;
    for (const CueProbe& probe : cues) {
        const CueMark& mark = probe.mark;
        if (mark.active == CueActive::AsOnFrame && mark.active_frame > reader.index()) {
            throw Error(video.string(), fmt::format("the cue \"{}\" is active on frame {}, but the last frame is {}",
                                                    mark.name, mark.active_frame, reader.index()));
        }
        levels.push_back(std::async(std::launch::async, read_levels, std::cref(probe)));
    }
    for (std::future<CueSeries>& series : levels) signals.cues.push_back(series.get());
    if (features) {
        signals.tracks = std::move(features->tracks);
        signals.outlines = std::move(features->outlines);
    }
    if (meter) signals.meter = meter->finish();
    signals.warnings = reader.warnings();
    signals.truncation = reader.truncation();
    return signals;
}

Box read_picture_box(const Path& video) {
    const cv::Size2d size = VideoReader(video).size();
    return {0, 0, size.width, size.height};
}

}  // namespace framewise
