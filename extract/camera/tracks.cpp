#include "extract/camera/tracks.h"

#include <algorithm>

#include "core/statistics.h"

namespace framewise {

const std::vector<size_t>& TrackCursor::on(int frame) {
    while (next_ < tracks_.all.size() && tracks_.all[next_].first <= frame) active_.push_back(next_++);
    std::erase_if(active_, [&](size_t i) { return tracks_.all[i].last() < frame; });
    return active_;
}

void drop_overlays(Tracks& tracks, const OverlayOptions& options) {
    const auto step = [](const Track& track, int frame) { return distance(track.at(frame), track.at(frame - 1)); };
    std::vector<bool> is_moving;
    TrackCursor cursor(tracks);
    for (int frame = 0; frame < tracks.frames(); ++frame) {
        std::vector<double> steps;
        for (const size_t i : cursor.on(frame)) {
            if (tracks.all[i].first < frame) steps.push_back(step(tracks.all[i], frame));
        }
        is_moving.push_back(quantile(steps, options.moving_quantile) > options.moving_step * tracks.unit);
    }
    std::erase_if(tracks.all, [&](const Track& track) {
        int moving = 0;
        int still = 0;
        for (int frame = track.first + 1; frame <= track.last(); ++frame) {
            if (!is_moving[static_cast<size_t>(frame)]) continue;
            ++moving;
            still += int{step(track, frame) < options.still_step * tracks.unit};
        }
        const bool stays = distance(track.at(track.first), track.at(track.last())) <
                           tracks.unit * (options.most_creep + moving / options.frames_per_creep);
        return track.places.size() < options.shortest_track ||
               (track.landmark < 0 && moving > 0 && 2 * still > moving && stays);
    });
}

}  // namespace framewise
