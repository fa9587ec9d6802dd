#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/statistics.h"
#include "core/text.h"
#include "measure/motion/path_figures.h"
#include "measure/path/path_measures.h"

namespace framewise {
namespace {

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

Route route_of(const BodyPath& path, const Surface& scene, const ObstacleOptions& options) {
    const double end = path.back().seconds;
    std::vector<Vec3> corners{mean_place(path, end - options.stopped_seconds, end)};
    for (auto point = path.rbegin(); point != path.rend(); ++point) {
        const Vec3 place = mean_place(path, point->seconds - options.place_reach, point->seconds + options.place_reach);
        if (length(level(place - corners.back())) >= options.leg) corners.push_back(place);
    }
    Route route;
    if (corners.size() < 3) return route;
    const std::vector<Sample> speeds = speeds_of(path, Direction::Level, options.speed_reach);
    route.is_stopped =
        length(level(corners[0] - mean_place(path, end - 2 * options.stopped_seconds, end - options.stopped_seconds))) <
        quantile(values_of(speeds), options.moving_quantile) * options.stopped_seconds * options.stopped_share;
    const Vec3 heading = level(corners[0] - corners[2]) / length(level(corners[0] - corners[2]));
    corners.insert(corners.begin(), corners[0] + heading * options.ahead);
    double beyond_end = options.ahead;
    for (size_t i = 1; i < corners.size(); ++i) {
        const Vec3 leg = corners[i] - corners[i - 1];
        const int steps = static_cast<int>(length(level(leg)) / options.probe_step);
        for (int step = 0; step < steps; ++step, beyond_end -= length(level(leg)) / steps) {
            if (const auto ground =
                    scene.under(corners[i - 1] + leg * step / steps + Vec3{0, options.above_the_feet, 0}))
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
                double least, const ObstacleOptions& options) {
    std::optional<double> passed;
    for (const Obstacle& obstacle : obstacles) {
        if (obstacle.beyond_end < -options.place_error && obstacle.size > least)
            passed = std::max(passed.value_or(0), obstacle.size);
    }
    // The largest of those near the end, because it may have passed the others.
    std::optional<double> blocked;
    for (const Obstacle& obstacle : obstacles) {
        if (route.is_stopped && obstacle.beyond_end >= -options.place_error &&
            obstacle.size > passed.value_or(least) + options.same_size)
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

Figures step_figure(const BodyPath& path, const Surface& scene, const ObstacleOptions& options) {
    const Route route = route_of(path, scene, options);
    std::vector<Obstacle> risers;
    for (size_t i = 1; i < route.spots.size(); ++i) {
        const SurfaceHit& low = route.spots[i - 1].ground;
        // Above the plane of the ground before, so that a slope is no riser.
        const double rise =
            dot(route.spots[i].ground.point - low.point, low.normal) / std::max(low.normal.y, options.least_normal_y);
        if (rise > options.lowest_step) risers.push_back({route.spots[i].beyond_end, rise});
    }
    return bracket(route, risers, FigureKind::StepHeight, "step", options.lowest_step, options);
}

Figures slope_figure(const BodyPath& path, const Surface& scene, const ObstacleOptions& options) {
    const Route route = route_of(path, scene, options);
    const auto slope_at = [&](size_t i) { return std::acos(std::clamp(route.spots[i].ground.normal.y, 0.0, 1.0)); };
    std::vector<Obstacle> facets;
    for (size_t first = 0, i = 1; i <= route.spots.size(); ++i) {
        if (i < route.spots.size() && std::abs(slope_at(i) - slope_at(first)) < options.same_facet) continue;
        const bool goes_up = route.spots[i - 1].ground.point.y > route.spots[first].ground.point.y;
        if (goes_up && route.spots[i - 1].beyond_end - route.spots[first].beyond_end > options.shortest_facet)
            facets.push_back({route.spots[first].beyond_end, slope_at(first)});
        first = i;
    }
    // The body stops at the foot of the first that is too steep, so the one after that is not what stopped it.
    const auto near =
        std::ranges::find_if(facets, [&](const Obstacle& facet) { return facet.beyond_end >= -options.place_error; });
    if (near != facets.end()) {
        const double nearest = near->beyond_end;
        std::erase_if(facets,
                      [&](const Obstacle& facet) { return facet.beyond_end > std::max(nearest, options.place_error); });
    }
    return bracket(route, facets, FigureKind::SlopeLimit, "slope", options.gentlest_slope, options);
}

Figures wade_figure(const BodyPath& path, const Surface& scene, double water_level, const ObstacleOptions& options) {
    const std::vector<Sample> heights = heights_of(path);
    const double end = path.back().seconds;
    const double floating = mean_place(path, end - options.floating_seconds, end).y;
    const auto afloat =
        std::ranges::find_if(heights, [&](const Sample& height) { return height.value < floating + options.afloat; });
    const auto depth_at = [&](double seconds) -> std::optional<double> {
        const Vec3 place = level(mean_place(path, seconds - options.place_reach, seconds + options.place_reach));
        const std::optional<SurfaceHit> bed = scene.under(place + Vec3{0, water_level + options.above_the_feet, 0});
        return bed ? std::optional{water_level - bed->point.y} : std::nullopt;
    };
    const Figures none = Figures::none(
        "the body does not go from wading to swimming in these frames; walk straight in, and swim on for a second");
    if (afloat->seconds - options.lean_seconds < path.front().seconds ||
        end - afloat->seconds < options.floating_seconds)
        return none;
    const std::optional<double> shallow = depth_at(afloat->seconds - options.lean_seconds);
    const std::optional<double> deep = depth_at(afloat->seconds + options.lean_seconds);
    // Still walking, it would have gone on down with the bed.
    if (!shallow || !deep || *shallow <= 0 || depth_at(end).value_or(INFINITY) < *deep) return none;
    return {{{FigureKind::WadeDepth,
              Estimate::between(std::min(*shallow, *deep) - options.depth_error, *deep + options.depth_error),
              "where it stops sinking",
              Plotted::Height,
              {{afloat->seconds, floating}, {end, floating}}}}};
}

}  // namespace framewise
