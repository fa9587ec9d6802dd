#include "measure/count/footage.h"

#include <algorithm>
#include <cmath>

namespace framewise {
namespace {

/// As a share of the game's rate. A capture this near it, as 59.94 is to 60, shows one tick a frame.
constexpr double kSameRate = 0.002;

std::vector<Moment>::const_iterator moment_showing(const Timeline& timeline, int frame) {
    return std::ranges::upper_bound(timeline.moments, frame, {}, &Moment::frame) - 1;
}

/// A HUD can change on a frame that otherwise repeats the one before, so time runs on between the game's pictures.
double tick_at(const Footage& footage, int frame) {
    const auto moment = moment_showing(footage.timeline, frame);
    const double since =
        footage.frame_seconds[static_cast<size_t>(frame)] - footage.frame_seconds[static_cast<size_t>(moment->frame)];
    const double tick = moment->tick + since * footage.timeline.game_fps;
    return moment + 1 == footage.timeline.moments.end() ? tick : std::min(tick, (moment + 1)->tick);
}

/// How many ticks before this frame a change could have come and not been shown.
double unseen_ticks_before(const Footage& footage, int frame) {
    if (frame == 0) return 0;
    const auto moment = moment_showing(footage.timeline, frame);
    const int before = moment->frame == frame && moment->after_fault ? (moment - 1)->frame : frame - 1;
    return std::max(tick_at(footage, frame) - tick_at(footage, before) - 1, 0.0);
}

}  // namespace

bool Cue::is_believed(const CueSpan& span) const {
    const auto is_sure = [&](const Turn& turn) { return is_a_turn(turn) && turn.doubt.empty(); };
    return is_sure(span.on) || is_sure(span.off) || (!is_a_turn(span.on) && !is_a_turn(span.off));
}

const Cue& Footage::cue(const std::string& name) const {
    return cues.at(static_cast<size_t>(std::ranges::find(cues, name, &Cue::name) - cues.begin()));
}

TickCount ticks_between(const Footage& footage, int from, int to) {
    if (to == from) return {};
    if (to < from) {
        const TickCount backwards = ticks_between(footage, to, from);
        return {-backwards.ticks, -backwards.high, -backwards.low, backwards.touches_fault};
    }
    const double ticks = tick_at(footage, to) - tick_at(footage, from);
    double least = ticks - unseen_ticks_before(footage, to);
    bool touches_fault = false;
    for (auto moment = moment_showing(footage.timeline, from);
         moment != footage.timeline.moments.end() && moment->frame <= to; ++moment) {
        if (moment->frame >= from) touches_fault = touches_fault || moment->after_fault;
        if (moment->frame > from) least -= moment->unsure_ticks;
    }
    const auto low = static_cast<int>(std::max(std::floor(least + kTimestampNoise), 0.0));
    const auto high = static_cast<int>(std::ceil(ticks + unseen_ticks_before(footage, from) - kTimestampNoise));
    const bool is_in_step = std::abs(footage.timeline.health.capture_fps / footage.timeline.game_fps - 1) < kSameRate;
    const auto rounded = static_cast<int>(std::lround(ticks));
    if (is_in_step && !touches_fault && rounded == to - from) return {rounded, rounded, rounded, false};
    // Timestamps that jitter can be a tick off the number of frames, and nothing says which of the two is right.
    const int by_frames = !touches_fault && std::abs(to - from - rounded) == 1 && is_in_step ? to - from : rounded;
    return {rounded, std::min({low, rounded, by_frames}), std::max({high, rounded, by_frames}), touches_fault};
}

}  // namespace framewise
