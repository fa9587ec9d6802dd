#include "measure/path/path_measures.h"

#include <algorithm>
#include <cmath>

#include "core/statistics.h"
#include "measure/path/polynomial_fit.h"

namespace framewise {
namespace {

/// Nearer the ground than this, in metres, a point may be standing on it.
constexpr double kOffTheGround = 0.005;

double height_of(const PathPoint& point) {
    return point.position.y;
}

/// The speed over each step, which is one fewer than the points.
std::vector<double> step_speeds(const BodyPath& path) {
    std::vector<double> speeds;
    for (size_t i = 1; i < path.size(); ++i) {
        speeds.push_back(length(level(path[i].position - path[i - 1].position)) /
                         (path[i].seconds - path[i - 1].seconds));
    }
    return speeds;
}

}  // namespace

BodyPath part_of(const BodyPath& path, double from, double to) {
    constexpr double kClockNoise = 1e-9;
    BodyPath part;
    std::ranges::copy_if(path, std::back_inserter(part), [&](const PathPoint& point) {
        return point.seconds >= from - kClockNoise && point.seconds <= to + kClockNoise;
    });
    return part;
}

std::optional<double> steady_speed(const BodyPath& path) {
    std::vector<Sample> covered;
    double distance = 0;
    for (size_t i = 0; i < path.size(); ++i) {
        if (i > 0) distance += length(level(path[i].position - path[i - 1].position));
        covered.push_back({path[i].seconds, distance});
    }
    const std::optional<PolynomialFit> line = fit_line(covered);
    return line ? std::optional(line->slope) : std::nullopt;
}

std::optional<Burst> opening_burst(const BodyPath& path) {
    constexpr double kLeastContrast = 0.002;  // In m/s. Under it the burst cannot be told from what follows.
    const std::vector<double> speeds = step_speeds(path);
    if (speeds.size() < 4) return std::nullopt;
    const double settled = median({speeds.end() - static_cast<std::ptrdiff_t>(speeds.size() / 4), speeds.end()});
    const double extreme = std::ranges::max(speeds, {}, [&](double speed) { return std::abs(speed - settled); });
    if (std::abs(extreme - settled) < kLeastContrast) return std::nullopt;

    std::vector<double> inside;
    std::ranges::copy_if(speeds, std::back_inserter(inside),
                         [&](double speed) { return (speed - settled) / (extreme - settled) > 0.5; });
    Burst burst{median(inside), 0};
    // A step that the burst ends within counts for the share of it that was at the burst's speed.
    for (size_t i = 0; i < speeds.size(); ++i) {
        const double share = std::clamp((speeds[i] - settled) / (burst.speed - settled), 0.0, 1.0);
        burst.seconds += share * (path[i + 1].seconds - path[i].seconds);
    }
    return burst;
}

std::optional<double> jump_height(const BodyPath& path) {
    if (path.empty()) return std::nullopt;
    const double ground = height_of(path.front());
    const auto top = std::ranges::max_element(path, {}, height_of);
    if (height_of(*top) - ground < kOffTheGround) return 0;
    if (top + 1 == path.end()) return std::nullopt;  // Still rising.
    std::vector<Sample> flight;
    // Not the way down: many controllers fall faster than they rise.
    for (auto point = path.begin(); point <= top + 1; ++point) {
        if (height_of(*point) - ground > kOffTheGround) flight.push_back({point->seconds, height_of(*point) - ground});
    }
    const std::optional<PolynomialFit> arc = fit_parabola(flight);
    if (!arc || arc->acceleration >= 0) return std::nullopt;
    return arc->value - arc->slope * arc->slope / (2 * arc->acceleration);
}

std::optional<double> fall_gravity(const BodyPath& path) {
    if (path.empty()) return std::nullopt;
    const double ground = height_of(*std::ranges::min_element(path, {}, height_of));
    if (height_of(path.front()) - ground < kOffTheGround) return 0;
    std::vector<Sample> fall;
    for (const PathPoint& point : path) {
        if (height_of(point) - ground < kOffTheGround) break;
        if (height_of(point) < height_of(path.front())) fall.push_back({point.seconds, height_of(point)});
    }
    const std::optional<PolynomialFit> arc = fit_parabola(fall);
    return arc ? std::optional(-arc->acceleration) : std::nullopt;
}

}  // namespace framewise
