#include "measure/path/path_measures.h"

#include <algorithm>

#include "measure/path/polynomial_fit.h"

namespace framewise {

BodyPath part_of(const BodyPath& path, double from, double to) {
    constexpr double kClockNoise = 1e-9;  // Seconds: the rounding of a sum of steps.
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

}  // namespace framewise
