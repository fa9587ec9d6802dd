// Counts hitlag: the ticks for which an actor's animation stands still after a hit, while the game goes on.
#pragma once

#include <string>
#include <vector>

#include "core/signals/motion_series.h"
#include "measure/hitlag/timeline.h"

namespace framewise {

/// An event under this confidence is for a person to settle.
constexpr double kSureConfidence = 0.5;

struct Hitlag {
    int start = 0;  ///< The first frame that holds the pose.
    int end = 0;    ///< The first frame that moves again.
    TickCount count;
    /// From 0 to 1, by the weakest part of the evidence. It ranks events; it is not a probability.
    double confidence = 0;
    std::string contact{};  ///< What showed that something was hit.
    std::string doubt{};    ///< The weakest part of the evidence, for an event that is not sure.
    bool corrected = false;

    [[nodiscard]] bool is_sure() const { return confidence >= kSureConfidence; }
};

/// Finds the stretches in which the subject's animation stood still after a contact, while the game went on.
/// Sure and doubtful ones come together, in order.
[[nodiscard]] std::vector<Hitlag> count_hitlag(const std::vector<SubjectChange>& subject, const Timeline& timeline);

/// A flash that washes a body out hides whether it moved on that frame, so its hold seems to start one later. Where
/// the other fighter's hold ends with it and starts on that frame, this takes that start.
void take_starts_hidden_by_flashes(std::vector<Hitlag>& events, const std::vector<Hitlag>& other);

/// One actor's hitlag in one recording.
struct ActorHitlag {
    std::string role;  ///< "subject" or "victim".
    SubjectSeries series;
    std::vector<Hitlag> events{};
    std::vector<int> struck{};  ///< A frame of each event that a correction struck.
};

/// A person's word: the frames from `start` up to `end` are one hitlag, or, for a strike, the event at `start` is none.
struct Correction {
    int start = 0;
    int end = 0;
    bool strike = false;
};

/// Applies one correction. A set replaces what it overlaps. False for a strike that meets no event.
bool correct_hitlag(std::vector<Hitlag>& events, const Correction& correction, const Timeline& timeline);

}  // namespace framewise
