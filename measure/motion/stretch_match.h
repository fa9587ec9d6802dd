// Gives each read that has no frames a stretch of the path. The reads are taken to happen in the order listed.
#pragma once

#include "measure/motion/actions.h"
#include "measure/motion/stretches.h"

namespace framewise {

struct StretchMatchOptions {
    /// Two steady speeds that differ by more than this share are of different actions.
    double same_speed = 0.1;
    /// A stretch at another speed is as likely to be the one meant if it lasts this share as long.
    double rival_share = 0.6;
    /// Seconds either side of a flight that show the ground, or of a leap that show the rests.
    double margin_seconds = 0.55;
};

struct MatchedFrames {
    int first = 0;
    int last = 0;
    std::string failure{};  ///< Why it has no frames, with what was seen.
    std::string warning{};  ///< Names a stretch that could have been meant, and was not used.
};

/// One for each action. One that is of no kind of stretch, such as a roll, gets all between its neighbours.
[[nodiscard]] std::vector<MatchedFrames> match_stretches(const std::vector<FilmedAction>& actions,
                                                         const std::vector<PathStretch>& stretches,
                                                         const std::vector<double>& seconds,
                                                         const StretchMatchOptions& options = {});

/// The frames from which stretch `index` is read for that action, with any run-up or rest that its figures need.
[[nodiscard]] MatchedFrames frames_to_read(const FilmedAction& action, const std::vector<PathStretch>& stretches,
                                           size_t index, const std::vector<double>& seconds,
                                           const StretchMatchOptions& options = {});

/// The figures that describe a stretch of that kind, as an action whose fields are named after them.
[[nodiscard]] FilmedAction action_of(StretchKind kind);

}  // namespace framewise
