// Everything that has been found in one recording and that a count can start or end on, and the game time between any
// two frames.
#pragma once

#include <string>
#include <vector>

#include "core/signals/cue_series.h"
#include "measure/hitlag/hitlag.h"

namespace framewise {

/// The first frame that shows a change.
struct Turn {
    int frame = 0;
    std::string doubt{};  ///< Empty where it is sure.
    bool corrected = false;
    int slack = 0;  ///< Frames either way, where compression blurs the start of a fade over a moving world.
};

/// From a cue's first active frame to the first one after. Frame 0 and the frame after the last are no turns.
struct CueSpan {
    Turn on;
    Turn off;
};

struct Cue {
    CueSeries series;
    std::vector<CueSpan> spans{};
    std::vector<int> struck{};

    [[nodiscard]] const std::string& name() const { return series.mark.name; }
    [[nodiscard]] bool is_a_turn(const Turn& turn) const {
        return turn.frame > 0 && static_cast<size_t>(turn.frame) < series.frames.size();
    }
    /// False for a span that has turns, all of them in doubt.
    [[nodiscard]] bool is_believed(const CueSpan& span) const;
};

struct Footage {
    std::vector<double> frame_seconds{};
    Timeline timeline{};
    std::vector<ActorHitlag> actors{};  ///< The subject, then the victim if one is marked. Empty if none was followed.
    std::vector<Cue> cues{};
    std::vector<Turn> onsets{};
    std::vector<Turn> cuts{};
    std::vector<Stretch> rests{};
    Stretch decoded{};  ///< All the frames, unless the reads needed only a part of a long video.

    [[nodiscard]] int frames() const { return static_cast<int>(frame_seconds.size()); }
    /// There must be one.
    [[nodiscard]] const Cue& cue(const std::string& name) const;
};

/// The game time from one frame to another, which may be earlier. A change may come on any tick since the frame before
/// the one that first shows it, so a capture that skips ticks gives a range.
[[nodiscard]] TickCount ticks_between(const Footage& footage, int from, int to);

}  // namespace framewise
