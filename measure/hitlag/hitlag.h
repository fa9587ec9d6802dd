// Counts hitlag: the ticks for which an actor's animation stands still after a hit.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "measure/hitlag/stops.h"
#include "measure/hitlag/timeline.h"

namespace framewise {

/// An event under this confidence is for a person to settle.
constexpr double kSureConfidence = 0.6;

struct Hitlag {
    int start = 0;  ///< The first frame that holds the pose.
    int end = 0;    ///< The first frame that moves again.
    TickCount count;
    double confidence = 0;  ///< The chance that its start and its count are right.
    std::string contact{};  ///< What showed that something was hit.
    std::string doubt{};    ///< The weakest part of the evidence, for an event that is not sure.
    bool corrected = false;
    std::optional<Freeze> freeze{};  ///< Unknown for a correction.

    [[nodiscard]] bool is_sure() const { return confidence >= kSureConfidence; }
};

/// What is plotted of a frame.
struct HoldSignal {
    float held = 0;    ///< The model's chance that the actor is held.
    float change = 0;  ///< As in `StopSample`.
};

/// One actor's hitlag in one recording.
struct ActorHitlag {
    std::string role;  ///< "subject" or "victim".
    SubjectSeries series;
    std::vector<Hitlag> events{};
    std::vector<int> struck{};          ///< A frame of each event that a correction struck.
    std::vector<HoldSignal> signals{};  ///< For each frame.
};

/// A person's word: the frames from `start` up to `end` are one hitlag, or, for a strike, the event at `start` is none.
struct Correction {
    int start = 0;
    int end = 0;
    bool strike = false;
};

/// The stops that are sure or that a person has set, for the timeline.
[[nodiscard]] std::vector<KnownHitlag> known_hitlag(const std::vector<Stop>& stops,
                                                    const std::vector<Correction>& corrections);

/// Each stop in the game's own ticks. Sure and doubtful ones come together, in order.
[[nodiscard]] std::vector<Hitlag> count_hitlag(const std::vector<Stop>& stops, const Timeline& timeline);

/// Applies one correction. A set replaces what it overlaps. False for a strike that meets no event.
bool correct_hitlag(std::vector<Hitlag>& events, const Correction& correction, const Timeline& timeline);

}  // namespace framewise
