#include "measure/motion/filmed_figures.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "core/statistics.h"
#include "core/text.h"
#include "measure/motion/rough_jump.h"
#include "measure/path/path_measures.h"

namespace framewise {
namespace {

Vec3 median_place(const BodyPath& path) {
    Vec3 place;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        std::vector<double> values;
        for (const PathPoint& point : path) values.push_back(point.position.*axis);
        place.*axis = median(values);
    }
    return place;
}

/// Going from `from` by `way` (1 or -1), when the speed first falls to that level. Empty if it never does.
std::optional<double> time_of_fall(const std::vector<Sample>& speeds, std::ptrdiff_t from, std::ptrdiff_t way,
                                   double level) {
    for (std::ptrdiff_t i = from + way; i >= 0 && i < std::ssize(speeds); i += way) {
        const Sample& before = speeds[static_cast<size_t>(i - way)];
        const Sample& now = speeds[static_cast<size_t>(i)];
        if (now.value <= level && before.value > level)
            return std::lerp(before.seconds, now.seconds, (before.value - level) / (before.value - now.value));
    }
    return std::nullopt;
}

double frame_seconds(const BodyPath& path) {
    return (path.back().seconds - path.front().seconds) / static_cast<double>(path.size() - 1);
}

/// Height is `top` less half of a gravity times the square of the time from `apex`. Each side has its own gravity.
struct TwoSidedArc {
    double apex = 0;
    double top = 0;
    std::array<double, 2> gravity{};  ///< Up, and down.
    double scatter = INFINITY;

    [[nodiscard]] double at(double seconds) const {
        return top - gravity.at(size_t{seconds > apex}) * std::pow(seconds - apex, 2) / 2;
    }
    [[nodiscard]] double seconds_over(double height, size_t side) const {
        return std::sqrt(2 * std::max(top - height, 0.0) / gravity.at(side));
    }
};

/// For a given apex the fit is linear, and the two sides share only the top.
TwoSidedArc fit_about(const std::vector<Sample>& flight, double apex) {
    constexpr double kLeastOnASide = 3;
    std::array<double, 2> count{};
    std::array<double, 2> q{};
    std::array<double, 2> qq{};
    std::array<double, 2> qy{};
    double sum = 0;
    for (const auto& [seconds, height] : flight) {
        const size_t side = size_t{seconds > apex};
        const double drop = std::pow(seconds - apex, 2) / 2;
        count.at(side) += 1;
        q.at(side) += drop;
        qq.at(side) += drop * drop;
        qy.at(side) += drop * height;
        sum += height;
    }
    if (std::ranges::min(count) < kLeastOnASide) return {};
    TwoSidedArc arc{apex, (sum - q[0] * qy[0] / qq[0] - q[1] * qy[1] / qq[1]) /
                              (count[0] + count[1] - q[0] * q[0] / qq[0] - q[1] * q[1] / qq[1])};
    arc.gravity = {(arc.top * q[0] - qy[0]) / qq[0], (arc.top * q[1] - qy[1]) / qq[1]};
    if (std::ranges::min(arc.gravity) <= 0) return {};
    double squares = 0;
    for (const auto& [seconds, height] : flight) squares += std::pow(height - arc.at(seconds), 2);
    arc.scatter = std::sqrt(squares / static_cast<double>(flight.size()));
    return arc;
}

std::vector<TwoSidedArc> fits_by_apex(const std::vector<Sample>& flight) {
    constexpr int kApexesTried = 400;
    std::vector<TwoSidedArc> arcs{{}};
    for (int i = 1; i < kApexesTried && !flight.empty(); ++i)
        arcs.push_back(
            fit_about(flight, std::lerp(flight.front().seconds, flight.back().seconds, 1.0 * i / kApexesTried)));
    return arcs;
}

/// The apex's time trades one gravity against the other, so each is as unsure as the fits that are nearly as good.
Figure gravity_on(size_t side, const std::vector<TwoSidedArc>& arcs, const TwoSidedArc& best, double ground,
                  size_t samples, const FilmedOptions& options) {
    // A path's errors wander over about this many frames, so it has fewer independent samples than it seems.
    constexpr double kFramesAnError = 3;
    const double limit =
        best.scatter * std::sqrt(1 + kSigmas * kSigmas * kFramesAnError / static_cast<double>(samples));
    double spread = 0;
    for (const TwoSidedArc& arc : arcs) {
        if (arc.scatter <= limit) spread = std::max(spread, std::abs(arc.gravity.at(side) - best.gravity.at(side)));
    }
    const double seconds = best.seconds_over(ground, side);
    return {side == 0 ? FigureKind::Gravity : FigureKind::FallGravity,
            Estimate::around(best.gravity.at(side), std::hypot(spread, 2 * options.pose_metres / (seconds * seconds))),
            fmt::format("half a parabola over {} s", number_text(seconds, 2))};
}

}  // namespace

Figures filmed_move(const BodyPath& path, const FilmedOptions& options) {
    const Vec3 overall = path.back().position - path.front().position;
    Direction direction = overall.y > 0 ? Direction::Up : Direction::Down;
    if (length(level(overall)) > std::abs(overall.y)) direction = Direction::Level;
    const std::vector<Sample> speeds = speeds_of(path, direction, options.smoothing_seconds);
    const auto peak = std::ranges::max_element(speeds, {}, &Sample::value);
    const auto edge = [&](std::ptrdiff_t way, double share) {
        return time_of_fall(speeds, peak - speeds.begin(), way, share * peak->value);
    };
    const std::optional<double> start = edge(-1, options.moving_share);
    const std::optional<double> end = edge(1, options.moving_share);
    Figures none = Figures::none("there is no move between two rests in these frames; stand still before it and after");
    if (!start || !end || *start - path.front().seconds < options.rest_seconds ||
        path.back().seconds - *end < options.rest_seconds)
        return none;
    const Vec3 travel = median_place(part_of(path, *end, *end + 3 * options.rest_seconds)) -
                        median_place(part_of(path, *start - 3 * options.rest_seconds, *start));
    if (length(travel) < options.least_move_metres ||
        length(travel - overall) > options.least_move_metres + length(travel) / 10)
        return none;
    // A move that starts at full speed lasts as long as at half its height. One that eases has tails under the sway.
    constexpr double kHiddenTails = 1.15;
    const Estimate seconds =
        Estimate::between(*edge(1, 0.5) - *edge(-1, 0.5) - 2 * frame_seconds(path), kHiddenTails * (*end - *start));
    const std::vector<Sample> fit{{*start, 0}, {*start, peak->value}, {*end, peak->value}, {*end, 0}};
    return {{{FigureKind::Ground, Estimate::around(length(level(travel)), options.lean_metres), "from rest to rest",
              Plotted::LevelSpeed, fit},
             {FigureKind::Rise, Estimate::around(travel.y, options.lean_metres / 2), "from rest to rest",
              Plotted::LevelSpeed, fit},
             {FigureKind::Seconds, seconds, "while it is seen to move", Plotted::LevelSpeed, fit}}};
}

Figures filmed_response(const BodyPath& path, FigureKind kind, const FilmedOptions& options) {
    Figures rate = steady_figure(path, Direction::Level, FigureKind::Speed);
    if (rate.all.empty()) return rate;
    const Figure& steady = rate.all.front();
    const double speed = steady.estimate.value;
    const bool stops = kind == FigureKind::SecondsToStop;
    const std::vector<Sample> speeds = speeds_of(path, Direction::Level, options.smoothing_seconds);
    const std::ptrdiff_t way = stops ? 1 : -1;
    const auto middle = std::ranges::lower_bound(speeds, (steady.fit.front().seconds + steady.fit.back().seconds) / 2,
                                                 {}, &Sample::seconds) -
                        speeds.begin();
    // A stride's surge hides 90%, and sway hides 10%. The time between a quarter and three quarters shows through both.
    const std::optional<double> slow = time_of_fall(speeds, middle, way, speed / 4);
    const std::optional<double> still = time_of_fall(speeds, middle, way, options.moving_share * speed);
    if (!slow || !still)
        return Figures::none(stops ? "the body does not come to rest in these frames"
                                   : "the body does not start from rest in these frames");
    auto fast = std::ranges::lower_bound(speeds, *slow, {}, &Sample::seconds) - speeds.begin();
    while (fast != middle && speeds[static_cast<size_t>(fast)].value <= 0.75 * speed) fast -= way;
    const double seen = std::abs(*slow - time_of_fall(speeds, fast, way, 0.75 * speed).value_or(*slow));
    // The whole is 1.8 times that for an even acceleration, and 2.1 times for one that dies away. Noise adds a fifth.
    constexpr double kLeastRatio = 1.8 / 1.2;
    constexpr double kMostRatio = 2.1 * 1.2;
    const double unsmoothed = std::sqrt(std::max(seen * seen - std::pow(options.smoothing_seconds, 2), 0.0));
    return {{{kind,
              Estimate::between(std::max(kLeastRatio * unsmoothed - frame_seconds(path), 0.0),
                                kMostRatio * seen + frame_seconds(path)),
              "from the middle half of the change, with no input lag",
              Plotted::LevelSpeed,
              {{*slow, speed / 4}, {*slow - static_cast<double>(way) * seen, 0.75 * speed}}}}};
}

Figures filmed_two_sided_jump(const BodyPath& path, const FilmedOptions& options) {
    // Each half is fitted on its own, so the first fit takes more of the flight than one parabola's does.
    constexpr FlightOptions kFlight{.flight_start_share = 0.25};
    const std::vector<Sample> heights = heights_of(path);
    Figures none = Figures::none(kNoJump);
    const std::optional<RoughJump> rough = find_rough_jump(heights, kFlight);
    if (!rough) return none;
    double ground = rough->ground;
    std::vector<Sample> flight = rough->flight;
    TwoSidedArc arc = std::ranges::min(fits_by_apex(flight), {}, &TwoSidedArc::scatter);
    if (!std::isfinite(arc.scatter)) return none;
    const double takeoff = arc.apex - arc.seconds_over(ground, 0);
    const std::vector<Sample> before =
        between(heights, takeoff - 2 * options.rest_seconds, takeoff - kFlight.edge_seconds);
    const double landing = arc.apex + arc.seconds_over(ground, 1);
    if (before.size() < 3 || landing > heights.back().seconds) return none;
    ground = median(values_of(before));
    flight = between(heights, takeoff + kFlight.edge_seconds, landing - kFlight.edge_seconds);
    const std::vector<TwoSidedArc> arcs = fits_by_apex(flight);
    arc = std::ranges::min(arcs, {}, &TwoSidedArc::scatter);
    const double height = arc.top - ground;
    if (height < kFlight.lowest_jump || arc.scatter > options.most_scatter * height)
        return Figures::none(
            "the body's rise and fall in these frames are no parabolas, so it is no plain jump on level ground");
    const double air = arc.seconds_over(ground, 0) + arc.seconds_over(ground, 1);
    const double error = std::hypot(options.pose_metres, 2 * arc.scatter);
    Figures figures{{{FigureKind::Apex, Estimate::around(height, error), "the apex of two half parabolas"},
                     gravity_on(0, arcs, arc, ground, flight.size(), options),
                     gravity_on(1, arcs, arc, ground, flight.size(), options),
                     {FigureKind::AirSeconds, Estimate::around(air, air * error / height / 2 + frame_seconds(path) / 2),
                      "between the parabolas' ends"}}};
    for (Figure& figure : figures.all) {
        for (const Sample& sample : flight) figure.fit.push_back({sample.seconds, arc.at(sample.seconds)});
    }
    return figures;
}

}  // namespace framewise
