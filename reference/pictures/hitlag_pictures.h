// Pictures that prove a count. Each reads the video a second time.
#pragma once

#include <vector>

#include "core/files.h"
#include "measure/hitlag/hitlag.h"

namespace framewise {

/// Writes `<prefix>-<role>-<start>.png` for each event, with the frames either side of both its ends, and
/// `<prefix>-<role>-signal.png` for each actor.
void write_hitlag_evidence(const Path& video, const std::vector<double>& frame_seconds, const Timeline& timeline,
                           const std::vector<ActorHitlag>& actors, const Path& prefix);

/// Writes the video as an MP4 with each frame's number, the actors' boxes and the events drawn on.
void write_annotated_video(const Path& video, const Timeline& timeline, const std::vector<ActorHitlag>& actors,
                           const Path& file);

}  // namespace framewise
