// Pictures that prove a count. Each reads the video a second time.
#pragma once

#include <vector>

#include "core/files.h"
#include "measure/count/count.h"
#include "measure/motion/movement.h"

namespace framewise {

/// Writes `<prefix>-<role>-<start>.png` for each event, with the frames either side of both its ends, and
/// `<prefix>-<role>-signal.png` for each actor.
void write_hitlag_evidence(const Path& video, const Footage& footage, const Path& prefix);

/// The same for each trial, as `<prefix>-count-<name>-<from>.png`, and for each span of a cue, as
/// `<prefix>-cue-<name>-<start>.png`, with `<prefix>-cue-<name>-signal.png`.
void write_count_evidence(const Path& video, const Footage& footage, const std::vector<Count>& counts,
                          const Path& prefix);

/// Writes `<prefix>-motion.png` and `<prefix>-path.csv` where the body was placed, and `<prefix>-meter.png` where a
/// meter was read. These do not read the video.
void write_movement_evidence(const std::vector<double>& seconds, const Movement& movement, const Path& prefix);

/// Writes the video as an MP4 with each frame's number, the boxes, the events, the counts, the landmarks and the track.
void write_annotated_video(const Path& video, const Footage& footage, const std::vector<Count>& counts,
                           const Movement& movement, const Path& file);

}  // namespace framewise
