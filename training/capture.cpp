#include "training/capture.h"

#include <algorithm>

namespace framewise::training {

std::vector<int> random_capture(int frames, double slower, Dice& dice) {
    double ticks_a_frame = dice.odds(slower) ? dice.pick({2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.4, 3.0, 1.2}) : 1;
    int ticks_a_picture = 1;
    if (dice.odds(0.05)) ticks_a_picture = 2;  // The game draws at half its rate.
    if (dice.odds(0.02)) ticks_a_frame *= 50.0 / 60;
    const double stalling = dice.maybe(0.12, dice.scale(0.01, 0.08));
    const double missing = dice.maybe(0.14, dice.scale(0.01, 0.1));
    const double dropping = dice.maybe(0.08, dice.scale(0.01, 0.12));
    std::vector<int> ticks;
    for (double time = dice.real(0, 1); std::ssize(ticks) < frames; time += ticks_a_frame) {
        if (dice.odds(dropping)) continue;
        ticks.push_back(static_cast<int>(time) / ticks_a_picture * ticks_a_picture);
        const bool misses = dice.odds(missing);
        for (int repeat = dice.maybe(misses ? 1 : stalling, dice.pick({1, 1, 1, 2, 2, 3})); repeat > 0; --repeat) {
            ticks.push_back(ticks.back());
            time += misses ? ticks_a_frame : 0;
        }
    }
    ticks.resize(static_cast<size_t>(frames));
    return ticks;
}

std::vector<Stretch> held_frames(const std::vector<bool>& is_held, const std::vector<int>& capture) {
    std::vector<Stretch> stops;
    bool holds = false;
    for (int frame = 1; frame < std::ssize(capture); ++frame) {
        const auto first = is_held.begin() + capture[static_cast<size_t>(frame - 1)] + 1;
        const auto last = is_held.begin() + capture[static_cast<size_t>(frame)] + 1;
        if (first != last) holds = std::find(first, last, false) == last;
        if (!holds) continue;
        if (stops.empty() || stops.back().end < frame) stops.push_back({frame, frame});
        stops.back().end = frame + 1;
    }
    return stops;
}

}  // namespace framewise::training
