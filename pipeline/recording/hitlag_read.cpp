#include "pipeline/recording/hitlag_read.h"

#include <algorithm>

#include <fmt/core.h>

#include "combat/hitlag_formula.h"
#include "core/text.h"

namespace framewise {
namespace {

void check_prediction(Recording& recording, const HitlagRead& read) {
    const Attack& attack = *read.attack;
    const std::string name = attack.name.empty() ? "the attack" : attack.name;
    const HitlagClock clock{recording.spec.game_fps, recording.spec.profile->defense_halt_seconds};
    const int intact = predict_ticks(attack, false, clock);
    const int broken = predict_ticks(attack, true, clock);
    const auto fail = [&](const std::string& found) {
        recording.failures.push_back({"hitlag", fmt::format("{} predicts {} ticks, or {} with poise broken, but {}",
                                                            name, intact, broken, found)});
    };
    const size_t before = recording.predictions.size();
    for (const Hitlag& event :
         (attack.deployable ? recording.footage.actors.back() : recording.footage.actors.front()).events) {
        if (!event.is_sure() || !read.frames.holds(event.start)) continue;
        const auto fits = [&](int ticks, bool poise_broken) {
            return ticks >= event.count.low && ticks <= event.count.high &&
                   attack.poise_broken.value_or(poise_broken) == poise_broken;
        };
        Prediction prediction{attack.name, event.start, event.count.ticks,
                              intact,      broken,      fits(intact, false) || fits(broken, true)};
        if (fits(intact, false) != fits(broken, true)) prediction.poise_broken = fits(broken, true);
        recording.predictions.push_back(prediction);
        if (!prediction.agrees) fail(fmt::format("the count at frame {} is {}", event.start, event.count.ticks));
    }
    const bool may_not_halt = attack.poise_broken.value_or(true) ? broken == 0 : intact == 0;
    if (recording.predictions.size() > before || may_not_halt) return;
    fail(attack.deployable && !recording.spec.victim ? "a deployable halts only its victim: mark the victim"
                                                     : "no hitlag was counted");
}

/// Of two fighters, the attacker stops and starts more sharply, and is less hidden by the spark.
double clarity_of(const ActorHitlag& actor) {
    double clarity = 0;
    for (const Hitlag& event : actor.events) clarity += event.is_sure() ? event.confidence : 0;
    return clarity;
}

/// A body of a few pixels has no pose to read, and a box that small is more often a piece of something else.
void doubt_if_tiny(ActorHitlag& actor) {
    constexpr double kLeastHeight = 40;
    if (actor.series.mark.box.height >= kLeastHeight) return;
    for (Hitlag& event : actor.events) {
        event.confidence = std::min(event.confidence, 0.8 * kSureConfidence);
        event.doubt = fmt::format("the {} is under {} pixels tall", actor.role, kLeastHeight);
    }
}

void fail_if_unseen(const ActorHitlag& actor, Recording& recording) {
    const std::vector<SubjectChange>& frames = actor.series.frames;
    const auto visible =
        std::ranges::count_if(frames, [](const SubjectChange& change) { return change.pose_motion > 0; });
    const auto decoded = static_cast<size_t>(recording.footage.decoded.end - recording.footage.decoded.start);
    if (2 * static_cast<size_t>(visible) >= decoded) return;
    recording.failures.push_back({"hitlag", fmt::format("the {} could be seen on only {} of {}; check its box",
                                                        actor.role, visible, counted(decoded, "frame"))});
}

}  // namespace

void count_actors(Recording& recording, std::vector<SubjectSeries> followed, size_t candidates) {
    std::vector<ActorHitlag>& actors = recording.footage.actors;
    for (SubjectSeries& series : followed) {
        ActorHitlag& actor =
            actors.emplace_back(ActorHitlag{actors.size() < candidates ? "subject" : "victim", std::move(series)});
        actor.events = count_hitlag(actor.series.frames, recording.footage.timeline);
    }
    if (candidates == 2) {
        if (clarity_of(actors[1]) > clarity_of(actors[0])) std::swap(actors[0], actors[1]);
        take_starts_hidden_by_flashes(actors[0].events, actors[1].events);
        actors.erase(actors.begin() + 1);
    }
    if (actors.size() == 2) take_starts_hidden_by_flashes(actors[1].events, actors[0].events);
    for (ActorHitlag& actor : actors) {
        fail_if_unseen(actor, recording);
        doubt_if_tiny(actor);
    }
}

void make_hitlag_reads(Recording& recording) {
    const Spec& spec = recording.spec;
    if (spec.hitlag_reads.empty() || recording.footage.actors.empty()) return;
    for (ActorHitlag& actor : recording.footage.actors) {
        std::erase_if(actor.events, [&](const Hitlag& event) {
            return std::ranges::none_of(spec.hitlag_reads,
                                        [&](const HitlagRead& read) { return read.frames.holds(event.start); });
        });
        for (const Hitlag& event : actor.events) {
            if (!event.is_sure() || !event.count.touches_fault) continue;
            recording.warnings.push_back(fmt::format(
                "a repeated or dropped frame touches the {}'s hitlag at frame {}; record it again to be sure",
                actor.role, event.start));
        }
    }
    if (!spec.subject && std::ranges::none_of(recording.footage.actors.front().events, &Hitlag::is_sure)) {
        recording.warnings.emplace_back(
            "no hitlag was found on the actor that was chosen; if it is the wrong one, give the subject's box");
    }
    for (const HitlagRead& read : spec.hitlag_reads) {
        if (read.attack) check_prediction(recording, read);
    }
}

}  // namespace framewise
