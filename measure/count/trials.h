// Splits a recording into the trials of one count, or of one move.
#pragma once

#include "measure/count/count.h"

namespace framewise {

struct CountRead {
    std::string name;
    Event from;
    Event to;
    Window frames{};
};

struct MoveRead {
    std::string name;
    std::string outcome;
    std::string busy;
    std::string stun{};  ///< Empty if no cue shows it.
    Window frames{};
};

struct Counted {
    std::vector<Count> counts{};
    std::vector<std::string> failures{};  ///< Why a count has no trial.
    std::vector<std::string> warnings{};  ///< Attempts that were passed over.
};

struct TrialOptions {
    /// Frames by which a cue can precede its action. A rest that ends so soon after it is the rest before that action.
    int cue_lead = 4;
    /// Seconds. A rest this long within a trial suggests two attempts.
    double pause_between_trials = 0.5;
};

/// One count, or one for each `to`. That is looked for after `from`, and the next trial after that, once the subject
/// has come to rest.
[[nodiscard]] Counted count_trials(const Footage& footage, const CountRead& read, const TrialOptions& options = {});

/// A move's figures: hitmark, hitlag, total, stun, advantage, and "hit 2" and so on for a multi-hit. Each span of its
/// `busy` cue is a trial.
[[nodiscard]] Counted count_move(const Footage& footage, const MoveRead& read);

}  // namespace framewise
