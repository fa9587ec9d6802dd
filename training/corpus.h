// Recordings of real games whose hitlag is known. A corpus is a folder of hitlag/GAME-TAKE/, each with a spec.json and
// a truth.json: {"slack": ticks, "events": [{"start", "end", "frames": its ticks}]}.
#pragma once

#include <string>
#include <vector>

#include "training/take_file.h"

namespace framewise::training {

struct TrueEvent {
    Stretch frames;
    int ticks = 0;
};

struct CorpusCase {
    std::string name;
    std::string game;
    Path video;
    double game_fps = 60;
    Mark subject;
    int slack = 0;
    std::vector<TrueEvent> events;
    /// The subject's, or those of another case that has the same video, if it has more.
    std::vector<TrueEvent> fights_events;
};

/// In order of their names.
[[nodiscard]] std::vector<CorpusCase> list_cases(const std::vector<Path>& corpora);

/// The recording as the product sees it.
[[nodiscard]] TrainingTake plain_take(const CorpusCase& known);

}  // namespace framewise::training
