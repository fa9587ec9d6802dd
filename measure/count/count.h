// A count is the game time between two events, less any hitlag, taken in several trials.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "measure/count/footage.h"

namespace framewise {

enum class EventKind { CueOn, CueOff, Hitlag, Onset, Cut, Frame };

/// As `nth`: every one until the subject comes to rest, each as a count of its own.
constexpr int kEach = 0;

struct Event {
    EventKind kind = EventKind::Onset;
    std::string cue{};
    int frame = 0;
    int nth = 1;
    std::vector<Event> after{};  ///< None, or one event that has to come first, or on the same frame.
};

/// "onset", "hitlag 2", "party on" or "frame 12".
[[nodiscard]] std::string event_text(const Event& event);

struct Window {
    int first = 0;
    int last = std::numeric_limits<int>::max();

    [[nodiscard]] bool holds(int frame) const { return frame >= first && frame <= last; }
};

struct CountTrial {
    int from = 0;
    int to = 0;
    int hitlag = 0;  ///< The ticks that were left out.
    TickCount count{};
    std::vector<std::string> doubts{};
    bool corrected = false;
    bool disagrees = false;  ///< With the count that the trials pool to, or, where they pool to none, with each other.
    size_t take = 0;         ///< Which recording it is of, once several are pooled.

    [[nodiscard]] bool is_clean() const { return doubts.empty() && !count.touches_fault; }
    /// Why it should be recorded again; empty if it need not be.
    [[nodiscard]] std::vector<std::string> flags() const;
};

struct Count {
    std::string name;
    std::string outcome{};  ///< These two are empty unless this is one figure of a move.
    std::string figure{};
    Event from{};
    Event to{};
    std::vector<CountTrial> trials{};
    std::optional<TickCount> pooled{};  ///< Empty where there is no trial, or no one count has the most trials.
    bool pools_by_name =
        false;  ///< With the counts of its name in the folder's other takes, though they have no item's number.

    /// "N1 to dash", or "N1 on hit: total".
    [[nodiscard]] std::string title() const;
};

/// From one turn to another, with the actor's sure hitlag left out. Null for `halted` leaves nothing out.
[[nodiscard]] CountTrial trial_between(const Footage& footage, const Turn& from, const Turn& to,
                                       const ActorHitlag* halted);

/// Sets `pooled` to the count that most trials allow, and marks those that disagree. Doubtful trials count only if all
/// are.
void pool_trials(Count& count);

}  // namespace framewise
