#include "extract/recording_pass.h"

#include <future>

#include <fmt/core.h>
#include <opencv2/core.hpp>

#include "core/error.h"
#include "extract/cue/cue_levels.h"
#include "extract/subject/subject_probe.h"
#include "extract/video/world_probe.h"

namespace framewise {
namespace {

/// For all of a recording's cues together: about a minute of six cues before any frame is passed over.
constexpr size_t kCueBytes = 160 * kMebibyte;

/// A subject that is marked on a later frame is learned there first, so that it can be followed from the start.
SubjectProbe probe_for(VideoReader& at_start, const Mark& mark, bool onsets, const Path& file) {
    if (mark.frame == 0) return {at_start, mark, onsets, file};
    VideoReader ahead(file);
    while (ahead.index() < mark.frame) {
        if (!ahead.next()) {
            throw Error(file.string(), fmt::format("an actor is marked on frame {}, but the last frame is {}",
                                                   mark.frame, ahead.index()));
        }
    }
    return {ahead, mark, onsets, file};
}

}  // namespace

RecordingSignals read_recording(const Path& video, const PassRequest& request) {
    cv::setNumThreads(0);  // The patches are too small to share out, and the decoder has the other cores.
    VideoReader reader(video);
    reader.next();
    std::vector<SubjectProbe> actors;
    actors.reserve(request.actors.size());
    for (const Mark& mark : request.actors) actors.push_back(probe_for(reader, mark, request.onsets, video));
    std::vector<CueProbe> cues;
    cues.reserve(request.cues.size());
    for (const CueMark& mark : request.cues)
        cues.emplace_back(mark, reader.size(), kCueBytes / request.cues.size(), video);

    RecordingSignals signals;
    WorldProbe world(request.cuts);
    do {
        for (SubjectProbe& probe : actors) probe.watch(reader);
        for (CueProbe& probe : cues) probe.watch(reader);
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
    signals.warnings = reader.warnings();
    signals.truncation = reader.truncation();
    return signals;
}

Box read_picture_box(const Path& video) {
    const cv::Size2d size = VideoReader(video).size();
    return {0, 0, size.width, size.height};
}

}  // namespace framewise
