#include "measure/clip/root_motion.h"

#include <algorithm>

#include "measure/clip/foot_speed.h"

namespace framewise {

RootMotion measure_root_motion(const RootTrack& track) {
    const Vec3 start = track.position.front();
    const Vec3 travel = track.position.back() - start;
    const double ground = length(level(travel));
    RootMotion motion{ground, ground / track.seconds, travel.y, length(travel) <= kInPlaceDistance};
    if (track.ends_only) return motion;

    double path_length = 0;
    double apex = 0;
    for (size_t i = 1; i < track.position.size(); ++i) {
        path_length += length(level(track.position[i] - track.position[i - 1]));
        apex = std::max(apex, track.position[i].y - start.y);
    }
    motion.path_length = path_length;
    motion.apex = apex;
    if (!track.heading.empty()) motion.turn = track.heading.back();
    if (motion.in_place) motion.foot_speed = speed_from_planted_feet(track);
    return motion;
}

bool has_suspect_size(const RootTrack& track) {
    // The likely slips are 100 (centimetres), 39 (inches) and their inverses, so the band can be wide.
    constexpr double kSmallest = 0.2;
    constexpr double kLargest = 8;
    return track.skeleton_size && (*track.skeleton_size < kSmallest || *track.skeleton_size > kLargest);
}

}  // namespace framewise
