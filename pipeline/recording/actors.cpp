#include "pipeline/recording/actors.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "measure/hitlag/actors.h"

namespace framewise {
namespace {

/// A count across a break in the clock is flagged and widened, as one across a lost frame is.
void mark_as_faults(const std::vector<ClockBreak>& breaks, Timeline& timeline) {
    for (const auto& [frame, unsure_seconds] : breaks) {
        const auto moment = std::ranges::lower_bound(timeline.moments, frame, {}, &Moment::frame);
        if (moment == timeline.moments.end()) return;
        moment->after_fault = true;
        moment->unsure_ticks += unsure_seconds * timeline.game_fps;
    }
}

std::vector<Correction> corrections_of(Corrected of, const Spec& spec) {
    std::vector<Correction> corrections;
    for (const SpecCorrection& entry : spec.corrections) {
        if (entry.of == of) corrections.push_back(entry.correction);
    }
    return corrections;
}

/// Names the fight's sure stops that no marked actor shares.
void warn_of_other_stops(const std::vector<Stop>& fights, const std::vector<std::vector<Stop>>& actors,
                         Recording& recording) {
    std::vector<std::string> frames;
    for (const Stop& stop : fights) {
        const auto overlaps = [&](const Stop& own) {
            return own.frames.start <= stop.frames.end && stop.frames.start <= own.frames.end;
        };
        const auto shares = [&](const std::vector<Stop>& own) { return std::ranges::any_of(own, overlaps); };
        if (stop.confidence >= kSureConfidence && std::ranges::none_of(actors, shares))
            frames.push_back(std::to_string(stop.frames.start));
    }
    if (frames.empty()) return;
    recording.warnings.push_back(fmt::format(
        "not counted, since the subject moves on: another's hitlag at frame {}. Mark the victim to count it",
        join(frames, ", ")));
}

/// Each actor's stops, in the order of the footage's actors.
std::vector<std::vector<Stop>> add_actors(DecodedPass& pass, Recording& recording) {
    const Spec& spec = recording.spec;
    const StopSeries& series = pass.signals.stops;
    std::vector<SubjectSeries>& followed = pass.signals.subjects;
    std::vector<ActorHitlag>& actors = recording.footage.actors;
    const size_t last_view = followed.size();
    std::optional<SubjectSeries> victim;
    if (spec.victim) {
        victim = std::move(followed.back());
        followed.pop_back();
    }
    const std::vector<Stop> fights = find_stops(series, 0);
    std::vector<std::vector<Stop>> stops{spec.subject ? find_stops(series, 1) : fights};
    SubjectSeries subject = followed.empty() ? fight_as_subject(series, fights, recording.footage.frames())
                                             : std::move(followed[likeliest_attacker(followed, fights)]);
    actors.push_back(actor_of("subject", std::move(subject), series, spec.subject ? 1 : 0));
    if (victim) {
        stops.push_back(find_stops(series, last_view));
        actors.push_back(actor_of("victim", std::move(*victim), series, last_view));
    }
    warn_of_other_stops(fights, stops, recording);
    return stops;
}

}  // namespace

void find_timeline_and_actors(DecodedPass& pass, Recording& recording) {
    const Spec& spec = recording.spec;
    const RecordingSignals& signals = pass.signals;
    Footage& footage = recording.footage;
    const bool has_actors = !signals.stops.samples.empty() &&
                            (spec.subject || std::ranges::any_of(signals.world, &WorldChange::changed_spots));
    const std::vector<std::vector<Stop>> stops =
        has_actors ? add_actors(pass, recording) : std::vector<std::vector<Stop>>{};
    std::vector<KnownHitlag> known;
    for (size_t actor = 0; actor < stops.size(); ++actor) {
        const Corrected of = actor == 0 ? Corrected::Hitlag : Corrected::VictimHitlag;
        std::ranges::move(known_hitlag(stops[actor], corrections_of(of, spec)), std::back_inserter(known));
    }
    footage.timeline = build_timeline(signals.world, signals.decoded, spec.game_fps, known);
    mark_as_faults(signals.clock_breaks, footage.timeline);
    for (size_t actor = 0; actor < stops.size(); ++actor) {
        footage.actors[actor].events = count_hitlag(stops[actor], footage.timeline);
        if (actor > 0 || spec.subject) doubt_if_tiny(footage.actors[actor]);
    }
}

}  // namespace framewise
