// Feature tracks: corners of the picture, each followed over a run of frames. They are all that the camera solve keeps
// of a video.
#pragma once

#include <vector>

#include "core/signals/camera.h"

namespace framewise {

/// One point of the picture, followed over frames that come one after another.
struct Track {
    int first = 0;
    std::vector<std::array<float, 2>> places{};
    int landmark = -1;  ///< Which mark it started on, if any.
    /// Levels a pixel, in its weakest direction. Compression drags a faint corner along with its neighbours.
    float contrast = INFINITY;

    [[nodiscard]] int last() const { return first + static_cast<int>(places.size()) - 1; }
    [[nodiscard]] Pixel at(int frame) const {
        const auto [x, y] = places[static_cast<size_t>(frame - first)];
        return {x, y};
    }
};

struct Tracks {
    std::vector<Track> all;  ///< In the order of their first frames.
    Pixel centre;
    /// The size of a pixel of a 720-line picture in this one's, which is what errors in pixels are measured against.
    double unit = 1;
    std::vector<double> seconds;  ///< Of each frame.

    [[nodiscard]] int frames() const { return static_cast<int>(seconds.size()); }
};

/// The tracks that are on a frame, for frames that are taken in order. It keeps no list for each frame.
class TrackCursor {
public:
    explicit TrackCursor(const Tracks& tracks) : tracks_(tracks) {}

    const std::vector<size_t>& on(int frame);

private:
    const Tracks& tracks_;
    std::vector<size_t> active_;
    size_t next_ = 0;
};

/// Pixels are those of a 720-line picture.
struct OverlayOptions {
    /// Pixels a frame under which a track stands still: about the tracker's noise.
    double still_step = 0.12;
    /// Pixels a frame over which the world moves, so that a still track stands out.
    double moving_step = 0.5;
    /// The quantile of a frame's steps that is taken for the world's. It is over a half, since the HUD may hold many
    /// tracks.
    double moving_quantile = 0.6;
    /// Pixels that an overlay may end from where it began. A far hill is nearly as still, but creeps one way.
    double most_creep = 0.5;
    /// Frames of motion for each further pixel of that, since a track drifts.
    double frames_per_creep = 100.0;
    /// Frames. A shorter track constrains nothing.
    size_t shortest_track = 3;
};

/// Drops the tracks that stood still in the picture while the rest moved: the HUD.
void drop_overlays(Tracks& tracks, const OverlayOptions& options = {});

}  // namespace framewise
