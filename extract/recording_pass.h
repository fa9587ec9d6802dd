// The one decode of a recording. Every read that a spec asks for is served by a probe on the same stream of frames.
#pragma once

#include <string>
#include <vector>

#include "core/files.h"
#include "core/progress.h"
#include "core/signals/body_series.h"
#include "core/signals/cue_series.h"
#include "core/signals/motion_series.h"
#include "extract/camera/tracks.h"
#include "extract/stop/stop_request.h"
#include "extract/video/frame_clock.h"

namespace framewise {

struct PassRequest {
    std::vector<Mark> actors{};
    std::vector<CueMark> cues{};
    bool poses = false;  ///< Without it the actors are only followed.
    bool onsets = false;
    bool cuts = false;
    std::optional<StopRequest> stops{};
    /// The frames over which to follow the world and the first actor for the motion pass, if any.
    std::optional<std::pair<int, int>> motion_frames{};
    std::vector<Landmark> landmarks{};
    std::optional<MeterMark> meter{};
    /// The first and last frames that the reads and the marks need, unless they need all.
    std::optional<std::pair<int, int>> needed{};
    Progress progress{};
};

/// Each series is as long as `world`, and they come in the order of the request.
struct RecordingSignals {
    std::vector<WorldChange> world;
    std::vector<SubjectSeries> subjects;
    StopSeries stops;
    KeptGrids grids;
    std::vector<CueSeries> cues;
    Tracks tracks;
    std::vector<Outline> outlines;
    MeterSeries meter;
    std::vector<ClockBreak> clock_breaks;
    std::vector<std::string> warnings;
    bool is_damaged = false;  ///< A frame, or its time, may have been lost.
    std::string truncation;   ///< Set where the file's own index shows that it has lost its end since it was made.
    /// The frames that were decoded. Of any others, only the time is known.
    Stretch decoded;
};

/// Throws an `Error` for a bad video, or for a mark that is not in it.
[[nodiscard]] RecordingSignals read_recording(const Path& video, const PassRequest& request);

/// The whole picture, as a player shows it.
[[nodiscard]] Box read_picture_box(const Path& video);

}  // namespace framewise
