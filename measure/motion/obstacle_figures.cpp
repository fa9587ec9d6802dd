#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/statistics.h"
#include "core/text.h"
#include "measure/motion/path_figures.h"
#include "measure/path/path_measures.h"

namespace framewise {
namespace {

constexpr double kProbeStep = 0.02;  // Metres along the route.
/// How well the body's place along its route is known. What it met is this near to where it seems to have stopped, or
/// up to a capsule's radius further.
constexpr double kPlaceError = 0.5;
constexpr double kAhead = 1.1;
constexpr double kAboveTheFeet = 3;

/// The ground along the way that the body went, and on a little beyond where it ended.
struct Route {
    struct Spot {
        double beyond_end = 0;
        SurfaceHit ground;
    };
    std::vector<Spot> spots;
    bool is_stopped = false;
};

Vec3 mean_place(const BodyPath& path, double from, double to) {
    const BodyPath part = part_of(path, from, to);
    Vec3 sum;
    for (const PathPoint& point : part) sum = sum + point.position / static_cast<double>(part.size());
    return sum;
}

Route route_of(const BodyPath& path, const Surface& scene) {
    constexpr double kLeg = 1;  // Metres. Longer than the path's wander.
    constexpr double kStoppedSeconds = 0.3;
    const double end = path.back().seconds;
    std::vector<Vec3> corners{mean_place(path, end - kStoppedSeconds, end)};
    for (auto point = path.rbegin(); point != path.rend(); ++point) {
        const Vec3 place = mean_place(path, point->seconds - 0.1, point->seconds + 0.1);
        if (length(level(place - corners.back())) >= kLeg) corners.push_back(place);
    }
    Route route;
    if (corners.size() < 3) return route;
    const std::vector<Sample> speeds = speeds_of(path, Direction::Level, 0.2);
    route.is_stopped = length(level(corners[0] - mean_place(path, end - 2 * kStoppedSeconds, end - kStoppedSeconds))) <
                       quantile(values_of(speeds), 0.8) * kStoppedSeconds / 4;
    const Vec3 heading = level(corners[0] - corners[2]) / length(level(corners[0] - corners[2]));
    corners.insert(corners.begin(), corners[0] + heading * kAhead);
    double beyond_end = kAhead;
    for (size_t i = 1; i < corners.size(); ++i) {
        const Vec3 leg = corners[i] - corners[i - 1];
        const int steps = static_cast<int>(length(level(leg)) / kProbeStep);
        for (int step = 0; step < steps; ++step, beyond_end -= length(level(leg)) / steps) {
            if (const auto ground = scene.under(corners[i - 1] + leg * step / steps + Vec3{0, kAboveTheFeet, 0}))
                route.spots.push_back({beyond_end, *ground});
        }
    }
    std::ranges::reverse(route.spots);
    return route;
}

/// Something on the route that may stop a body, by its size and by where it begins.
struct Obstacle {
    double beyond_end = 0;
    double size = 0;
};

Figures bracket(const Route& route, const std::vector<Obstacle>& obstacles, FigureKind kind, std::string_view noun,
                double least) {
    std::optional<double> passed;
    for (const Obstacle& obstacle : obstacles) {
        if (obstacle.beyond_end < -kPlaceError && obstacle.size > least)
            passed = std::max(passed.value_or(0), obstacle.size);
    }
    // The largest of those near the end, because it may have passed the others.
    std::optional<double> blocked;
    for (const Obstacle& obstacle : obstacles) {
        if (route.is_stopped && obstacle.beyond_end >= -kPlaceError && obstacle.size > passed.value_or(least) + 1e-3)
            blocked = std::max(blocked.value_or(0), obstacle.size);
    }
    if (!passed && !blocked)
        return Figures::none(
            fmt::format("the body meets no {0} in these frames; walk up larger and larger {0}s until one stops it, and "
                        "keep pushing",
                        noun));
    return {{{kind, Estimate::between(passed, blocked),
              fmt::format("{}; {}", passed ? "passed " + number_text(*passed, 3) : "passed none",
                          blocked ? "stopped by " + number_text(*blocked, 3) : "stopped by none")}}};
}

}  // namespace

Figures step_figure(const BodyPath& path, const Surface& scene) {
    constexpr double kLowestStep = 0.05;
    const Route route = route_of(path, scene);
    std::vector<Obstacle> risers;
    for (size_t i = 1; i < route.spots.size(); ++i) {
        const SurfaceHit& low = route.spots[i - 1].ground;
        // Above the plane of the ground before, so that a slope is no riser.
        const double rise = dot(route.spots[i].ground.point - low.point, low.normal) / std::max(low.normal.y, 0.1);
        if (rise > kLowestStep) risers.push_back({route.spots[i].beyond_end, rise});
    }
    return bracket(route, risers, FigureKind::StepHeight, "step", kLowestStep);
}

Figures slope_figure(const BodyPath& path, const Surface& scene) {
    constexpr double kGentlest = 0.05;      // Radians.
    constexpr double kSameFacet = 0.005;    // Likewise.
    constexpr double kShortestFacet = 0.2;  // Metres. A body steps over less.
    const Route route = route_of(path, scene);
    const auto slope_at = [&](size_t i) { return std::acos(std::clamp(route.spots[i].ground.normal.y, 0.0, 1.0)); };
    std::vector<Obstacle> facets;
    for (size_t first = 0, i = 1; i <= route.spots.size(); ++i) {
        if (i < route.spots.size() && std::abs(slope_at(i) - slope_at(first)) < kSameFacet) continue;
        const bool goes_up = route.spots[i - 1].ground.point.y > route.spots[first].ground.point.y;
        if (goes_up && route.spots[i - 1].beyond_end - route.spots[first].beyond_end > kShortestFacet)
            facets.push_back({route.spots[first].beyond_end, slope_at(first)});
        first = i;
    }
    // The body stops at the foot of the first that is too steep, so the one after that is not what stopped it.
    const auto near =
        std::ranges::find_if(facets, [](const Obstacle& facet) { return facet.beyond_end >= -kPlaceError; });
    if (near != facets.end()) {
        const double nearest = near->beyond_end;
        std::erase_if(facets, [&](const Obstacle& facet) { return facet.beyond_end > std::max(nearest, kPlaceError); });
    }
    return bracket(route, facets, FigureKind::SlopeLimit, "slope", kGentlest);
}

Figures wade_figure(const BodyPath& path, const Surface& scene, double water_level) {
    constexpr double kFloatingSeconds = 0.25;
    constexpr double kAfloat = 0.04;  // Metres from the height that it swims at.
    /// Its chest bobs as it wades, and goes on sinking as it leans into its first stroke, so the moment is only this
    /// sure.
    constexpr double kLeanSeconds = 0.2;
    const std::vector<Sample> heights = heights_of(path);
    const double end = path.back().seconds;
    const double floating = mean_place(path, end - kFloatingSeconds, end).y;
    const auto afloat =
        std::ranges::find_if(heights, [&](const Sample& height) { return height.value < floating + kAfloat; });
    const auto depth_at = [&](double seconds) -> std::optional<double> {
        const Vec3 place = level(mean_place(path, seconds - 0.1, seconds + 0.1));
        const std::optional<SurfaceHit> bed = scene.under(place + Vec3{0, water_level + kAboveTheFeet, 0});
        return bed ? std::optional{water_level - bed->point.y} : std::nullopt;
    };
    const Figures none = Figures::none(
        "the body does not go from wading to swimming in these frames; walk straight in, and swim on for a second");
    if (afloat->seconds - kLeanSeconds < path.front().seconds || end - afloat->seconds < kFloatingSeconds) return none;
    const std::optional<double> shallow = depth_at(afloat->seconds - kLeanSeconds);
    const std::optional<double> deep = depth_at(afloat->seconds + kLeanSeconds);
    // Still walking, it would have gone on down with the bed.
    if (!shallow || !deep || *shallow <= 0 || depth_at(end).value_or(INFINITY) < *deep) return none;
    constexpr double kDepthError = 0.04;
    return {{{FigureKind::WadeDepth,
              Estimate::between(std::min(*shallow, *deep) - kDepthError, *deep + kDepthError),
              "where it stops sinking",
              Plotted::Height,
              {{afloat->seconds, floating}, {end, floating}}}}};
}

}  // namespace framewise
