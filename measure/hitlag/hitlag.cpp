#include "measure/hitlag/hitlag.h"

#include <algorithm>
#include <cmath>

#include "measure/hitlag/contact.h"
#include "measure/hitlag/holds.h"

namespace framewise {
namespace {

/// Under this share of what a sure event needs, a hold is not even worth a person's look.
constexpr double kWorthALook = 0.6;

size_t moment_from(const Timeline& timeline, int frame) {
    const auto moment = std::ranges::lower_bound(timeline.moments, frame, {}, &Moment::frame);
    return std::min(static_cast<size_t>(moment - timeline.moments.begin()), timeline.moments.size() - 1);
}

/// For frames that all repeat one picture, and so hold no game time of their own.
TickCount ticks_by_the_clock(const Timeline& timeline, int start, int end) {
    const auto ticks = static_cast<int>(std::lround((end - start) * timeline.game_fps / timeline.health.capture_fps));
    return {ticks, ticks, ticks, true};
}

/// Some games stop the whole picture on a hit. That cannot be told from a stall, so a person has to say.
void add_whole_freezes(const PoseSignal& signal, const Timeline& timeline, const std::vector<bool>& taken,
                       std::vector<Hitlag>& events) {
    for (const Impact& impact : find_impacts(signal)) {
        const int start = signal.frame(impact.at) + 1;
        const int end = signal.frame(impact.at + 1);
        const bool is_frozen = timeline.moments[impact.at + 1].after_fault && end - start >= 2;
        if (impact.flash < 1 || !is_frozen || taken[impact.at] || taken[impact.at + 1]) continue;
        events.push_back({start, end, ticks_by_the_clock(timeline, start, end), 0.4, std::string(kFlashSign),
                          "the whole picture froze, as it does in a stall"});
    }
}

}  // namespace

std::vector<Hitlag> count_hitlag(const std::vector<SubjectChange>& subject, const Timeline& timeline) {
    const PoseSignal signal(subject, timeline);
    std::vector<Hold> holds = holds_after_impacts(signal);
    for (const Hold& hold : holds_beside_a_shake(signal)) holds.push_back(hold);
    std::ranges::stable_sort(holds, std::greater{},
                             [](const Hold& hold) { return std::pair{hold.strength >= 1, hold.precedence}; });

    std::vector<Hitlag> events;
    std::vector<bool> taken(signal.size());
    for (const Hold& hold : holds) {
        const auto first = taken.begin() + static_cast<std::ptrdiff_t>(hold.start);
        const auto last = taken.begin() + static_cast<std::ptrdiff_t>(hold.end);
        if (hold.strength < kWorthALook || std::find(first - 1, last + 1, true) != last + 1) continue;
        std::fill(first, last, true);
        const double square = hold.strength * hold.strength;
        events.push_back({timeline.moments[hold.start].frame, timeline.moments[hold.end].frame,
                          count_held_ticks(timeline, hold.start, hold.end), square / (1 + square),
                          std::string(hold.contact), hold.strength < 1 ? std::string(hold.weakest) : ""});
    }
    add_whole_freezes(signal, timeline, taken, events);
    std::ranges::sort(events, {}, &Hitlag::start);
    return events;
}

void take_starts_hidden_by_flashes(std::vector<Hitlag>& events, const std::vector<Hitlag>& other) {
    for (Hitlag& event : events) {
        const auto twin = std::ranges::find(other, event.end, &Hitlag::end);
        if (twin == other.end() || !twin->is_sure() || twin->start != event.start - 1 || event.contact != kFlashSign)
            continue;
        event.start = twin->start;
        event.count = twin->count;
    }
}

bool correct_hitlag(std::vector<Hitlag>& events, const Correction& correction, const Timeline& timeline) {
    const int end = correction.strike ? correction.start + 1 : correction.end;
    const size_t removed =
        std::erase_if(events, [&](const Hitlag& event) { return event.start < end && correction.start < event.end; });
    if (correction.strike) return removed > 0;
    const size_t first = moment_from(timeline, correction.start);
    const size_t last = moment_from(timeline, end);
    const TickCount count =
        last > first ? count_held_ticks(timeline, first, last) : ticks_by_the_clock(timeline, correction.start, end);
    events.push_back({.start = correction.start,
                      .end = end,
                      .count = count,
                      .confidence = 1,
                      .contact = "a correction",
                      .corrected = true});
    std::ranges::sort(events, {}, &Hitlag::start);
    return true;
}

}  // namespace framewise
