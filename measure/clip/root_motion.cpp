#include "measure/clip/root_motion.h"

#include <algorithm>
#include <cmath>

#include "measure/clip/foot_speed.h"

namespace framewise {
namespace {

std::optional<RootLeap> find_leap(const RootTrack& track, double least_distance, const RootMotionOptions& options) {
    const double step = track.seconds / static_cast<double>(track.position.size() - 1);
    const auto window = static_cast<size_t>(std::max(1.0, std::round(options.leap_seconds / step)));
    if (track.position.size() <= 3 * window) return std::nullopt;
    std::vector<double> distances;
    for (size_t i = window; i < track.position.size(); ++i)
        distances.push_back(length(track.position[i] - track.position[i - window]));
    const auto furthest = static_cast<size_t>(std::ranges::max_element(distances) - distances.begin());
    const RootLeap leap{(static_cast<double>(furthest) + static_cast<double>(window) / 2) * step, distances[furthest]};
    // Windows that share no moment with the leap's can still hold a part of it, for half a window more.
    const size_t apart = window + window / 2;
    double elsewhere = 0;
    for (size_t i = 0; i < distances.size(); ++i) {
        if (i + apart <= furthest || i >= furthest + apart) elsewhere = std::max(elsewhere, distances[i]);
    }
    return leap.distance > std::max(least_distance, options.least_leap_ratio * elsewhere) ? std::optional(leap)
                                                                                          : std::nullopt;
}

}  // namespace

RootMotion measure_root_motion(const RootTrack& track, const RootMotionOptions& options) {
    const Vec3 start = track.position.front();
    const Vec3 travel = track.position.back() - start;
    const double ground = length(level(travel));
    RootMotion motion{ground, ground / track.seconds, travel.y, length(travel) <= kInPlaceDistance};
    const double size = track.skeleton_size.value_or(options.usual_body_size);
    const double most_drift = size * std::min(options.least_stride, options.most_drift_per_second * track.seconds);
    motion.level_is_drift = ground > kInPlaceDistance && ground < most_drift;
    motion.rise_is_drift = travel.y > kInPlaceDistance && travel.y < most_drift;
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
    if (motion.in_place || length(travel) < size) {
        const std::optional<double> foot_speed = speed_from_planted_feet(track);
        const bool is_on_a_treadmill = foot_speed > options.least_treadmill_ratio * length(travel) / track.seconds;
        if (motion.in_place || is_on_a_treadmill) motion.foot_speed = foot_speed;
        motion.level_is_drift |= is_on_a_treadmill && ground > kInPlaceDistance;
    }
    const bool turns = std::abs(motion.turn.value_or(0)) > options.most_straight_turn;
    motion.is_winding = ground > std::max({kInPlaceDistance, most_drift, std::abs(travel.y)}) &&
                        path_length > ground * (turns ? options.most_winding_in_a_turn : options.most_winding);
    motion.leap = find_leap(track, options.least_stride * size, options);
    return motion;
}

bool has_suspect_size(const RootTrack& track) {
    // The likely slips are 100 (centimetres), 39 (inches) and their inverses, so the band can be wide.
    constexpr double kSmallest = 0.2;
    constexpr double kLargest = 8;
    return track.skeleton_size && (*track.skeleton_size < kSmallest || *track.skeleton_size > kLargest);
}

}  // namespace framewise
