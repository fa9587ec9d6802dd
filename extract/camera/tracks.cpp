#include "extract/camera/tracks.h"

#include <algorithm>

#include "core/statistics.h"

namespace framewise {

std::vector<std::vector<size_t>> Tracks::by_frame() const {
    std::vector<std::vector<size_t>> lists(seconds.size());
    for (size_t i = 0; i < all.size(); ++i) {
        for (int frame = all[i].first; frame <= all[i].last(); ++frame) lists[static_cast<size_t>(frame)].push_back(i);
    }
    return lists;
}

void drop_overlays(Tracks& tracks) {
    constexpr double kStill = 0.12;       // Pixels a frame.
    constexpr double kWorldMoving = 0.5;  // Likewise, for the faster half of the tracks.
    const auto step = [](const Track& track, int frame) { return distance(track.at(frame), track.at(frame - 1)); };
    std::vector<bool> is_moving;
    for (const std::vector<size_t>& on_frame : tracks.by_frame()) {
        const auto frame = static_cast<int>(is_moving.size());
        std::vector<double> steps;
        for (const size_t i : on_frame) {
            if (tracks.all[i].first < frame) steps.push_back(step(tracks.all[i], frame));
        }
        is_moving.push_back(quantile(steps, 0.6) > kWorldMoving * tracks.unit);
    }
    std::erase_if(tracks.all, [&](const Track& track) {
        int moving = 0;
        int still = 0;
        for (int frame = track.first + 1; frame <= track.last(); ++frame) {
            if (!is_moving[static_cast<size_t>(frame)]) continue;
            ++moving;
            still += int{step(track, frame) < kStill * tracks.unit};
        }
        // A far hill is nearly as still, but creeps one way.
        const bool stays =
            distance(track.at(track.first), track.at(track.last())) < tracks.unit * (0.5 + moving / 100.0);
        return track.places.size() < 3 || (track.landmark < 0 && moving > 0 && 2 * still > moving && stays);
    });
}

}  // namespace framewise
