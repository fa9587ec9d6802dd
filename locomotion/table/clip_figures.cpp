#include "locomotion/table/clip_figures.h"

#include "locomotion/table/clip_doubts.h"
#include "measure/motion/path_figure.h"

namespace framewise {
namespace {

using enum FigureKind;

Figures valued(FigureKind kind, double value) {
    return {{{kind, Estimate::around(value, 0)}}};
}

Figures from_the_curve(FigureKind kind, const RootTrack& track) {
    if (track.ends_only) return Figures::none("holds only its root's two ends");
    BodyPath path;
    for (const Vec3& position : track.position)
        path.push_back(
            {track.seconds * static_cast<double>(path.size()) / static_cast<double>(track.position.size() - 1),
             position});
    Figures figures = path_figure(kind, path, {.is_whole_action = true});
    if (figures.all.empty()) figures.failure = "shows no " + std::string(info(kind).name) + ": " + figures.failure;
    return figures;
}

/// A cycle's two halves cover alike, however its stride surges. A start or a stop is not a cycle.
bool is_a_cycle(const RootTrack& track, Direction direction) {
    constexpr double kMostImbalance = 0.1;  // A share of the whole.
    const size_t last = track.position.size() - 1;
    const Vec3 middle = (track.position[last / 2] + track.position[(last + 1) / 2]) / 2;
    const double whole = extent_of(track.position.back() - track.position.front(), direction);
    return std::abs(2 * extent_of(middle - track.position.front(), direction) - whole) <= kMostImbalance * whole;
}

Figures rate_or_length(FigureKind kind, const RootTrack& track, const RootMotion& motion, bool by_its_ends) {
    const bool is_level = kind == Speed || kind == Ground;
    const Direction direction = kind == Rise ? Direction::Up : direction_of(kind);
    const double distance = extent_of(track.position.back() - track.position.front(), direction);
    if ((kind == Rise && !by_its_ends ? std::abs(distance) : distance) <= kInPlaceDistance) {
        if (motion.in_place) return Figures::none("is in place");
        if (is_level) return Figures::none("covers no ground");
        return Figures::none(kind == FallSpeed ? "does not fall" : "does not rise");
    }
    if (!is_a_steady_rate(kind)) return valued(kind, distance);
    return by_its_ends || is_a_cycle(track, direction) ? valued(kind, distance / track.seconds)
                                                       : from_the_curve(kind, track);
}

bool is_read_on_the_level(FigureKind kind) {
    return kind == Speed || kind == Ground || kind == SecondsToSpeed || kind == SecondsToStop || kind == BurstSpeed ||
           kind == BurstSeconds;
}

}  // namespace

Figures clip_figure(FigureKind kind, const RootTrack& track, const RootMotion& motion, bool by_its_ends) {
    // An action that is made in place lasts as long as its clip.
    if (kind == DrownSeconds || (kind == Seconds && (by_its_ends || track.ends_only || motion.in_place)))
        return valued(kind, track.seconds);
    if (kind == FootSpeed) {
        if (motion.foot_speed) return valued(kind, *motion.foot_speed);
        if (motion.in_place || motion.level_is_drift) return Figures::none("has no planted feet that agree on a speed");
        return clip_figure(Speed, track, motion, true);  // Planted feet that do not slide go at the root's speed.
    }
    const bool is_at_the_end = kind == Rise || kind == RisePerSecond;
    const std::string doubt =
        is_read_on_the_level(kind) ? level_doubt(track, motion) : rise_doubt(track, motion, !is_at_the_end);
    if (!doubt.empty()) return Figures::none("is in doubt: " + doubt);
    if (is_a_steady_rate(kind) || kind == Ground || kind == Rise)
        return rate_or_length(kind, track, motion, by_its_ends);
    if (kind == Apex && motion.apex.value_or(0) <= kInPlaceDistance) return Figures::none("does not rise");
    return from_the_curve(kind, track);
}

}  // namespace framewise
