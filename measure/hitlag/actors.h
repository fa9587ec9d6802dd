// Gives the model's stops to the actors: those that were marked, and the fight itself where no subject was.
#pragma once

#include "measure/hitlag/hitlag.h"

namespace framewise {

/// With no events yet. `series` is the actor as it was followed, and `view` its odds among the model's.
[[nodiscard]] ActorHitlag actor_of(std::string role, SubjectSeries series, const StopSeries& stops, size_t view);

/// In place of a subject: where the model saw the fight on each frame. Its box is that of the surest stop.
[[nodiscard]] SubjectSeries fight_as_subject(const StopSeries& series, const std::vector<Stop>& stops, int frames);

/// Of guesses at the subject, the one whose pose moves most just before the stops, as an attacker's does.
[[nodiscard]] size_t likeliest_attacker(const std::vector<SubjectSeries>& guesses, const std::vector<Stop>& stops);

/// A body of a few pixels has no pose to read, so its events are left to a person.
void doubt_if_tiny(ActorHitlag& actor);

}  // namespace framewise
