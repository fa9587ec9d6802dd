#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/statistics.h"
#include "core/text.h"
#include "measure/motion/path_figures.h"
#include "measure/motion/rough_jump.h"
#include "measure/path/path_measures.h"

namespace framewise {
namespace {

std::vector<Sample> curve_of(const PolynomialFit& arc, const std::vector<Sample>& flight) {
    std::vector<Sample> curve;
    for (const Sample& sample : flight) curve.push_back({sample.seconds, arc.at(sample.seconds)});
    return curve;
}

/// An error in height changes gravity most if it bows the whole flight. A bow of b over t seconds changes it by 8b/t².
Figure gravity_of(const PolynomialFit& arc, const std::vector<Sample>& flight, const FlightOptions& options) {
    const double seconds = flight.back().seconds - flight.front().seconds;
    const double bow = std::hypot(options.pose_error / 2, 2 * scatter_about(arc, flight));
    return {FigureKind::FallGravity, Estimate::around(-arc.acceleration, 8 * bow / (seconds * seconds)),
            fmt::format("a parabola over {} s", number_text(seconds, 2)), Plotted::Height, curve_of(arc, flight)};
}

}  // namespace

Figures jump_figures(const BodyPath& path, const FlightOptions& options) {
    const std::vector<Sample> heights = heights_of(path);
    const Figures none = Figures::none(kNoJump);
    const std::optional<RoughJump> rough = find_rough_jump(heights, options);
    if (!rough) return none;
    double ground = rough->ground;
    std::vector<Sample> flight = rough->flight;
    PolynomialFit arc;
    double height = 0;
    for (int round = 0; round < options.jump_rounds; ++round) {
        arc = fit_parabola(flight).value_or(PolynomialFit{});
        if (flight.size() < options.least_in_flight || arc.acceleration >= 0) return none;
        const double apex = arc.centre - arc.slope / arc.acceleration;
        const double half = std::sqrt(std::max(2 * (ground - arc.at(apex)) / arc.acceleration, 0.0));
        const std::vector<Sample> before =
            between(heights, apex - half - options.ground_seconds, apex - half - options.edge_seconds);
        if (before.size() < options.least_on_ground || apex > heights.back().seconds - half / 2) return none;
        ground = median(values_of(before));
        height = arc.at(apex) - ground;
        // It may land higher than it left.
        const double landed = median(values_of(between(heights, apex + half, apex + half + options.ground_seconds)));
        const double down = landed > ground + height * options.higher_landing_share
                                ? std::sqrt(std::max(2 * (landed - arc.at(apex)) / arc.acceleration, 0.0))
                                : half;
        if (round + 1 < options.jump_rounds)
            flight = between(heights, apex - half + options.edge_seconds, apex + down - options.edge_seconds);
    }
    if (scatter_about(arc, flight) > options.most_jump_scatter * height || height < options.lowest_jump)
        return Figures::none("the body's rise and fall in these frames is no parabola, so it is no plain jump");
    return {
        {{FigureKind::Apex, Estimate::around(height, std::hypot(options.pose_error, 2 * scatter_about(arc, flight))),
          "the apex of a parabola", Plotted::Height, curve_of(arc, flight)},
         gravity_of(arc, flight, options)}};
}

Figures fall_figure(const BodyPath& path, const FlightOptions& options) {
    const std::vector<Sample> heights = heights_of(path);
    const std::vector<Sample> speeds = speeds_of(path, Direction::Down, options.speed_reach);
    const auto fastest = std::ranges::max_element(speeds, {}, &Sample::value);
    // From where it is surely falling, to where it lands or stops gaining speed.
    auto first = fastest;
    while (first != speeds.begin() && (first - 1)->value > fastest->value * options.fall_start_share) --first;
    const auto last = std::find_if(
        first, fastest, [&](const Sample& speed) { return speed.value > options.fall_end_share * fastest->value; });
    const std::vector<Sample> flight = between(heights, first->seconds, last->seconds);
    const std::optional<PolynomialFit> arc = fit_parabola(flight);
    const double drop = flight.front().value - flight.back().value;
    if (flight.size() < options.least_in_flight || drop < options.shortest_drop || !arc || arc->acceleration >= 0)
        return Figures::none("there is no fall in these frames; step off a ledge a few metres high");
    if (scatter_about(*arc, flight) > options.most_fall_scatter * drop)
        return Figures::none("the body's descent in these frames is no parabola, so it is no free fall");
    return {{gravity_of(*arc, flight, options)}};
}

Figures glider_figure(const BodyPath& path, const Surface& ground, const FlightOptions& options) {
    const std::vector<Sample> heights = heights_of(path);
    const std::vector<Sample> speeds = speeds_of(path, Direction::Down, options.speed_reach);
    const double fastest = std::ranges::max_element(speeds, {}, &Sample::value)->seconds;
    const double fall_speed = std::ranges::max(values_of(speeds));
    const double glide_speed =
        median(values_of(between(speeds, fastest + options.glide_from, fastest + options.glide_to)));
    const std::vector<Sample> fall = between(heights, fastest - options.fall_seconds, fastest - options.opening_lead);
    const std::optional<PolynomialFit> arc = fit_parabola(fall);
    if (!arc || arc->acceleration >= 0 || glide_speed < options.slowest_glide ||
        glide_speed > options.most_glide_share * fall_speed)
        return Figures::none(
            "no fall turns into a glide in these frames; fall from high up, and open the glider as late as it will");
    // The last frame on the fall's parabola. When in the next frame the glider opened cannot be seen.
    const std::vector<Sample> near = between(heights, fastest - options.opening_lead, fastest + options.opening_search);
    const auto off = std::find_if(near.begin() + 1, near.end(), [&](const Sample& sample) {
        return sample.value - arc->at(sample.seconds) > options.off_the_fall;
    });
    const double opened = std::min((off - 1)->seconds, fastest + options.latest_opening);
    const std::optional<SurfaceHit> below = ground.under(part_of(path, opened, path.back().seconds).front().position);
    if (!below) return Figures::none("there is no ground under the body where its glider opens");
    const double height = arc->at(opened) - below->point.y;
    const double frame = (fall.back().seconds - fall.front().seconds) / static_cast<double>(fall.size() - 1);
    return {
        {{FigureKind::OpeningHeight,
          {height, std::nullopt, height + fall_speed * frame + options.opening_pose_errors * options.pose_error, true},
          fmt::format("it opened {} m up", number_text(height, 2)),
          Plotted::Height,
          curve_of(*arc, between(heights, fastest - options.fall_seconds, opened))}}};
}

}  // namespace framewise
