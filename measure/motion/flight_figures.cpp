#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/statistics.h"
#include "core/text.h"
#include "measure/motion/path_figures.h"
#include "measure/path/path_measures.h"

namespace framewise {
namespace {

constexpr size_t kLeastInFlight = 6;
/// Metres by which a body's chest rides otherwise in the air than on the ground, 19 times in 20.
constexpr double kPose = 0.04;

std::vector<Sample> curve_of(const PolynomialFit& arc, const std::vector<Sample>& flight) {
    std::vector<Sample> curve;
    for (const Sample& sample : flight) curve.push_back({sample.seconds, arc.at(sample.seconds)});
    return curve;
}

/// An error in height bends a parabola most where it is itself one, over the whole flight.
Figure gravity_of(const PolynomialFit& arc, const std::vector<Sample>& flight) {
    const double seconds = flight.back().seconds - flight.front().seconds;
    const double bow = std::hypot(kPose / 2, 2 * scatter_about(arc, flight));
    return {FigureKind::FallGravity, Estimate::around(-arc.acceleration, 8 * bow / (seconds * seconds)),
            fmt::format("a parabola over {} s", number_text(seconds, 2)), Plotted::Height, curve_of(arc, flight)};
}

}  // namespace

Figures jump_figures(const BodyPath& path) {
    constexpr double kLowestJump = 0.2;
    constexpr double kGroundSeconds = 0.4;
    constexpr double kEdgeSeconds = 0.012;  // Of the flight, in which the body may or may not have left.
    constexpr double kMostScatter = 0.06;   // Of its height.
    const std::vector<Sample> heights = heights_of(path);
    const auto top = std::ranges::max_element(heights, {}, &Sample::value);
    double ground = quantile(values_of({heights.begin(), top + 1}), 0.2);
    const Figures none = Figures::none(
        "there is no jump in these frames; include a moment on the ground before it, and the whole flight");
    if (top->value - ground < kLowestJump) return none;
    const auto is_low = [&](const Sample& sample) { return sample.value < ground + (top->value - ground) / 3; };
    std::vector<Sample> flight(std::find_if(std::reverse_iterator(top), heights.rend(), is_low).base(),
                               std::find_if(top, heights.end(), is_low));
    PolynomialFit arc;
    double height = 0;
    for (int round = 0; round < 3; ++round) {
        arc = fit_parabola(flight).value_or(PolynomialFit{});
        if (flight.size() < kLeastInFlight || arc.acceleration >= 0) return none;
        const double apex = arc.centre - arc.slope / arc.acceleration;
        const double half = std::sqrt(std::max(2 * (ground - arc.at(apex)) / arc.acceleration, 0.0));
        const std::vector<Sample> before = between(heights, apex - half - kGroundSeconds, apex - half - kEdgeSeconds);
        if (before.size() < 3 || apex > heights.back().seconds - half / 2) return none;
        ground = median(values_of(before));
        height = arc.at(apex) - ground;
        // It may land higher than it left.
        const double landed = median(values_of(between(heights, apex + half, apex + half + kGroundSeconds)));
        const double down = landed > ground + height / 8
                                ? std::sqrt(std::max(2 * (landed - arc.at(apex)) / arc.acceleration, 0.0))
                                : half;
        if (round < 2) flight = between(heights, apex - half + kEdgeSeconds, apex + down - kEdgeSeconds);
    }
    if (scatter_about(arc, flight) > kMostScatter * height || height < kLowestJump)
        return Figures::none("the body's rise and fall in these frames is no parabola, so it is no plain jump");
    return {{{FigureKind::Apex, Estimate::around(height, std::hypot(kPose, 2 * scatter_about(arc, flight))),
              "the apex of a parabola", Plotted::Height, curve_of(arc, flight)},
             gravity_of(arc, flight)}};
}

Figures fall_figure(const BodyPath& path) {
    constexpr double kShortestDrop = 0.5;
    constexpr double kMostScatter = 0.02;  // Of the drop.
    const std::vector<Sample> heights = heights_of(path);
    const std::vector<Sample> speeds = speeds_of(path, Direction::Down, 0.03);
    const auto fastest = std::ranges::max_element(speeds, {}, &Sample::value);
    // From where it is surely falling, to where it lands or stops gaining speed.
    auto first = fastest;
    while (first != speeds.begin() && (first - 1)->value > fastest->value / 10) --first;
    const auto last =
        std::find_if(first, fastest, [&](const Sample& speed) { return speed.value > 0.97 * fastest->value; });
    const std::vector<Sample> flight = between(heights, first->seconds, last->seconds);
    const std::optional<PolynomialFit> arc = fit_parabola(flight);
    const double drop = flight.front().value - flight.back().value;
    if (flight.size() < kLeastInFlight || drop < kShortestDrop || !arc || arc->acceleration >= 0)
        return Figures::none("there is no fall in these frames; step off a ledge a few metres high");
    if (scatter_about(*arc, flight) > kMostScatter * drop)
        return Figures::none("the body's descent in these frames is no parabola, so it is no free fall");
    return {{gravity_of(*arc, flight)}};
}

Figures glider_figure(const BodyPath& path, const Surface& ground) {
    constexpr double kFallSeconds = 0.3;
    constexpr double kCheckedBy = 0.6;  // The glide's share of the fall's speed, at most.
    const std::vector<Sample> heights = heights_of(path);
    const std::vector<Sample> speeds = speeds_of(path, Direction::Down, 0.03);
    const double fastest = std::ranges::max_element(speeds, {}, &Sample::value)->seconds;
    const double fall_speed = std::ranges::max(values_of(speeds));
    const double glide_speed = median(values_of(between(speeds, fastest + 0.2, fastest + 0.45)));
    const std::vector<Sample> fall = between(heights, fastest - kFallSeconds, fastest - 0.02);
    const std::optional<PolynomialFit> arc = fit_parabola(fall);
    if (!arc || arc->acceleration >= 0 || glide_speed < 0.3 || glide_speed > kCheckedBy * fall_speed)
        return Figures::none(
            "no fall turns into a glide in these frames; fall from high up, and open the glider as late as it will");
    // The last frame on the fall's parabola. The glider's own opening hides where within the next it was checked.
    constexpr double kOffTheFall = 0.04;
    const std::vector<Sample> near = between(heights, fastest - 0.02, fastest + 0.1);
    const auto off = std::find_if(near.begin() + 1, near.end(), [&](const Sample& sample) {
        return sample.value - arc->at(sample.seconds) > kOffTheFall;
    });
    const double opened = std::min((off - 1)->seconds, fastest + 0.025);
    const std::optional<SurfaceHit> below = ground.under(part_of(path, opened, path.back().seconds).front().position);
    if (!below) return Figures::none("there is no ground under the body where its glider opens");
    const double height = arc->at(opened) - below->point.y;
    const double frame = (fall.back().seconds - fall.front().seconds) / static_cast<double>(fall.size() - 1);
    return {{{FigureKind::OpeningHeight,
              {height, std::nullopt, height + fall_speed * frame + 4 * kPose, true},
              fmt::format("it opened {} m up", number_text(height, 2)),
              Plotted::Height,
              curve_of(*arc, between(heights, fastest - kFallSeconds, opened))}}};
}

}  // namespace framewise
