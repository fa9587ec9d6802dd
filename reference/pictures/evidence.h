// Pictures that prove a count. Each reads the video a second time.
#pragma once

#include <functional>
#include <vector>

#include "core/files.h"
#include "measure/count/count.h"
#include "measure/motion/movement.h"

namespace framewise {

struct EvidenceSink {
    /// Given a file's name, what a reading calls it (if any does), and its bytes.
    std::function<void(const std::string&, const std::string&, const std::string&)> take;
    /// Only what a reading can name, as JPEG, and no more than a page can hold.
    bool is_for_the_report = false;
};

/// What readings call their pictures.
[[nodiscard]] std::string hitlag_exhibit(const std::string& role, int start);
[[nodiscard]] std::string trial_exhibit(const Count& count, const CountTrial& trial);
constexpr const char* kMotionExhibit = "motion";
constexpr const char* kMeterExhibit = "meter";

/// Gives `<role>-<start>.png` for each event, with the frames either side of both its ends, and `<role>-signal.png` for
/// each actor. The same for each trial, as `count-<name>-<from>.png`, and for each span of a cue, as
/// `cue-<name>-<start>.png`, with `cue-<name>-signal.png`.
void draw_event_evidence(const Path& video, const Footage& footage, const std::vector<Count>& counts,
                         const EvidenceSink& sink);

/// Gives `motion.png` and `path.csv` where the body was placed, and `meter.png` where a meter was read. These do not
/// read the video.
void draw_movement_evidence(const std::vector<double>& seconds, const Movement& movement, const EvidenceSink& sink);

/// Writes the video as an MP4 with each frame's number, the boxes, the events, the counts, the landmarks and the track.
void write_annotated_video(const Path& video, const Footage& footage, const std::vector<Count>& counts,
                           const Movement& movement, const Path& file);

}  // namespace framewise
