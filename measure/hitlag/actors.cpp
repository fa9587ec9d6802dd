#include "measure/hitlag/actors.h"

#include <algorithm>

#include <fmt/core.h>

namespace framewise {
namespace {

/// Of two fighters, the attacker stops and starts more sharply, and is less hidden by the spark.
double clarity_of(const ActorHitlag& actor) {
    double clarity = 0;
    for (const Hitlag& event : actor.events) clarity += event.is_sure() ? event.confidence : 0;
    return clarity;
}

/// A body of a few pixels has no pose to read, and a box that small is more often a piece of something else.
void doubt_if_tiny(ActorHitlag& actor) {
    constexpr double kLeastPixelsTall = 40;
    constexpr double kDoubtfulConfidence = 0.8 * kSureConfidence;
    if (actor.series.mark.box.height >= kLeastPixelsTall) return;
    for (Hitlag& event : actor.events) {
        event.confidence = std::min(event.confidence, kDoubtfulConfidence);
        event.doubt = fmt::format("the {} is under {} pixels tall", actor.role, kLeastPixelsTall);
    }
}

}  // namespace

std::vector<ActorHitlag> count_actors(std::vector<SubjectSeries> followed, size_t candidates,
                                      const Timeline& timeline) {
    std::vector<ActorHitlag> actors;
    for (SubjectSeries& series : followed) {
        ActorHitlag& actor =
            actors.emplace_back(ActorHitlag{actors.size() < candidates ? "subject" : "victim", std::move(series)});
        actor.events = count_hitlag(actor.series.frames, timeline);
    }
    if (candidates == 2) {
        if (clarity_of(actors[1]) > clarity_of(actors[0])) std::swap(actors[0], actors[1]);
        take_starts_hidden_by_flashes(actors[0].events, actors[1].events);
        actors.erase(actors.begin() + 1);
    }
    if (actors.size() == 2) take_starts_hidden_by_flashes(actors[1].events, actors[0].events);
    for (ActorHitlag& actor : actors) doubt_if_tiny(actor);
    return actors;
}

}  // namespace framewise
