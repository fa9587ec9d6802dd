// Teaching the hitlag model a game, from recordings that a person has been through.
#pragma once

#include "core/error.h"
#include "core/files.h"
#include "core/progress.h"

namespace framewise {

struct LearnOptions {
    /// Over all the recordings. Each frame keeps about 30 kB, and takes 2 ms to read.
    int most_frames = 12'000;
    /// Fewer events than this get a warning, since they may not show each kind of hit.
    int least_events = 5;
    Progress progress{};
};

struct LessonReport {
    Path spec;
    int frames = 0;
    int events = 0;
    int right_before = 0;  ///< Of those, how many the built-in model was sure of, with both ends exact.
    int right_after = 0;
    int false_before = 0;  ///< Sure events that are not among them.
    int false_after = 0;
};

/// Learns from the specs at those paths that are `reviewed`, and writes `out`. Throws an `Error`, and writes nothing,
/// if there is nothing to learn from or if `out` is some other file. Specs that it leaves out are among the
/// diagnostics.
[[nodiscard]] std::vector<LessonReport> learn_game(const std::vector<Path>& paths, const Path& out,
                                                   const LearnOptions& options, Diagnostics& diagnostics);

}  // namespace framewise
