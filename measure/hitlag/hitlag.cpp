#include "measure/hitlag/hitlag.h"

#include <algorithm>
#include <cmath>

namespace framewise {
namespace {

size_t moment_from(const Timeline& timeline, int frame) {
    const auto moment = std::ranges::lower_bound(timeline.moments, frame, {}, &Moment::frame);
    return std::min(static_cast<size_t>(moment - timeline.moments.begin()), timeline.moments.size() - 1);
}

/// For frames that all repeat one picture, and so hold no game time of their own.
TickCount ticks_by_the_clock(const Timeline& timeline, int start, int end) {
    const auto ticks = static_cast<int>(std::lround((end - start) * timeline.game_fps / timeline.health.capture_fps));
    return {ticks, ticks, ticks, true};
}

/// The ends are moved to the game's own pictures, past any repeats.
Hitlag event_between(int start, int end, const Timeline& timeline) {
    const size_t first = moment_from(timeline, start);
    const size_t last = moment_from(timeline, end);
    if (last <= first) return {start, end, ticks_by_the_clock(timeline, start, end)};
    return {timeline.moments[first].frame, timeline.moments[last].frame, count_held_ticks(timeline, first, last)};
}

const char* contact_of(const Stop& stop) {
    if (stop.has_spark) return stop.has_shake ? "a spark and a jolt" : "a flash";
    return stop.has_shake ? "a second body shaking" : "a change beside a dead stop";
}

const char* doubt_of(const Stop& stop) {
    if (stop.presence < stop.exact / stop.presence)
        return stop.freeze == Freeze::Picture ? "the whole picture froze, as it does in a stall"
                                              : "it may be a held pose, with no hit";
    return stop.start_chance < stop.end_chance ? "its start is unclear" : "its end is unclear";
}

bool meets(Stretch event, const Correction& correction) {
    return event.start < (correction.strike ? correction.start + 1 : correction.end) && correction.start < event.end;
}

}  // namespace

std::vector<KnownHitlag> known_hitlag(const std::vector<Stop>& stops, const std::vector<Correction>& corrections) {
    std::vector<KnownHitlag> known;
    for (const Stop& stop : stops) {
        if (stop.confidence >= kSureConfidence) known.push_back({stop.frames, stop.freeze != Freeze::Actors});
    }
    for (const Correction& correction : corrections) {
        const auto freezes_there = [&](const Stop& stop) {
            return stop.freeze != Freeze::Actors && meets(stop.frames, correction);
        };
        std::erase_if(known, [&](const KnownHitlag& each) { return meets(each.frames, correction); });
        if (!correction.strike)
            known.push_back({{correction.start, correction.end}, std::ranges::any_of(stops, freezes_there)});
    }
    return known;
}

std::vector<Hitlag> count_hitlag(const std::vector<Stop>& stops, const Timeline& timeline) {
    std::vector<Hitlag> events;
    for (const Stop& stop : stops) {
        Hitlag& event = events.emplace_back(event_between(stop.frames.start, stop.frames.end, timeline));
        event.confidence = stop.confidence;
        event.contact = contact_of(stop);
        event.doubt = event.is_sure() ? "" : doubt_of(stop);
        event.freeze = stop.freeze;
    }
    return events;
}

bool correct_hitlag(std::vector<Hitlag>& events, const Correction& correction, const Timeline& timeline) {
    const size_t removed =
        std::erase_if(events, [&](const Hitlag& event) { return meets({event.start, event.end}, correction); });
    if (correction.strike) return removed > 0;
    events.push_back({.start = correction.start,
                      .end = correction.end,
                      .count = event_between(correction.start, correction.end, timeline).count,
                      .confidence = 1,
                      .contact = "a correction",
                      .corrected = true});
    std::ranges::sort(events, {}, &Hitlag::start);
    return true;
}

}  // namespace framewise
