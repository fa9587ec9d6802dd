#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/statistics.h"
#include "core/text.h"
#include "measure/motion/path_figures.h"
#include "measure/path/path_measures.h"

namespace framewise {
namespace {

/// The mean point of each stride. The distance in the wanted direction is put along X, where `steady_speed` reads it.
BodyPath strides_of(const BodyPath& path, Direction direction, const SpeedOptions& options) {
    const double seconds = path.back().seconds - path.front().seconds;
    const size_t count =
        std::min(std::max(static_cast<size_t>(seconds / options.stride_seconds), options.least_strides), path.size());
    BodyPath strides;
    Vec3 before;
    for (size_t i = 0; i < count; ++i) {
        const size_t from = i * path.size() / count;
        const size_t to = (i + 1) * path.size() / count;
        PathPoint mean;
        for (size_t j = from; j < to; ++j) {
            mean.seconds += path[j].seconds / static_cast<double>(to - from);
            mean.position = mean.position + path[j].position / static_cast<double>(to - from);
        }
        strides.push_back(
            {mean.seconds,
             {i == 0 ? 0 : strides.back().position.x + extent_of(mean.position - before, direction), 0, 0}});
        before = mean.position;
    }
    return strides;
}

double reach_of(Grain grain, const SpeedOptions& options) {
    return grain == Grain::Filmed ? options.filmed_reach : 0;
}

/// When the line from one sample to the next passes that value.
double crossing(const Sample& a, const Sample& b, double value) {
    const double share = b.value == a.value ? 0.5 : std::clamp((value - a.value) / (b.value - a.value), 0.0, 1.0);
    return a.seconds + share * (b.seconds - a.seconds);
}

double median_height(const BodyPath& path, double from, double to) {
    return median(values_of(heights_of(part_of(path, from, to))));
}

}  // namespace

double extent_of(Vec3 move, Direction direction) {
    if (direction == Direction::Level) return length(level(move));
    if (direction == Direction::Along) return length(move);
    return direction == Direction::Up ? move.y : -move.y;
}

std::vector<Sample> speeds_of(const BodyPath& path, Direction direction, double reach) {
    std::vector<Sample> speeds;
    for (size_t i = 0, from = 0, to = 0; i < path.size(); ++i) {
        while (path[from].seconds < path[i].seconds - reach && from + 1 < i) ++from;
        while (to < path.size() && (path[to].seconds <= path[i].seconds + reach || to <= i + 1)) ++to;
        Vec3 velocity;
        for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
            std::vector<Sample> samples;
            for (size_t j = from; j < to; ++j) samples.push_back({path[j].seconds, path[j].position.*axis});
            velocity.*axis = fit_line(samples).value_or(PolynomialFit{}).slope;
        }
        speeds.push_back({path[i].seconds, extent_of(velocity, direction)});
    }
    return speeds;
}

std::vector<Sample> heights_of(const BodyPath& path) {
    std::vector<Sample> heights;
    for (const PathPoint& point : path) heights.push_back({point.seconds, point.position.y});
    return heights;
}

Figures steady_figure(const BodyPath& path, Direction direction, FigureKind kind, const SpeedOptions& options) {
    const double reach = std::min((path.back().seconds - path.front().seconds) / options.reaches_in_path,
                                  options.stride_seconds * options.stride_reach);
    const std::vector<Sample> speeds = speeds_of(path, direction, reach);
    std::vector<double> moving = values_of(speeds);
    const double fast = quantile(moving, options.moving_quantile);
    if (fast < options.slowest)
        return Figures::none(
            direction == Direction::Up || direction == Direction::Down
                ? fmt::format("the body does not go {} in these frames", direction == Direction::Up ? "up" : "down")
                : "the body does not move in these frames");
    std::erase_if(moving, [&](double speed) { return speed < fast / 2; });
    const double usual = median(moving);
    const auto has_reached = [&](const Sample& speed) {
        return std::abs(speed.value / usual - 1) < options.reached_share;
    };
    const auto first = std::ranges::find_if(speeds, has_reached);
    const auto last = std::find_if(speeds.rbegin(), speeds.rend(), has_reached).base();
    const auto unsteady = first >= last ? 0 : std::count_if(first, last, [&](const Sample& speed) {
        return std::abs(speed.value / usual - 1) > options.unsteady_share;
    });
    if (last - first < options.least_steady_samples || (last - 1)->seconds - first->seconds < options.shortest_steady ||
        options.samples_per_unsteady * unsteady > last - first || 2 * static_cast<size_t>(last - first) < moving.size())
        return Figures::none(
            "the speed is not steady in these frames; give frames that hold one action, for a second or more");

    const BodyPath strides = strides_of(part_of(path, first->seconds, (last - 1)->seconds), direction, options);
    std::vector<Sample> covered;
    for (const PathPoint& stride : strides) covered.push_back({stride.seconds, stride.position.x});
    const PolynomialFit line = *fit_line(covered);
    const double speed = *steady_speed(strides);
    const double seconds = (last - 1)->seconds - first->seconds;
    Figure figure{kind,
                  Estimate::around(speed, kSigmas * options.wander_factor * scatter_about(line, covered) / seconds),
                  fmt::format("steady for {} s", number_text(seconds, 2)),
                  Plotted::LevelSpeed,
                  {{first->seconds, speed}, {(last - 1)->seconds, speed}}};
    if (direction == Direction::Level) return {{figure}};
    const PolynomialFit rise = *fit_line(heights_of(part_of(path, first->seconds, (last - 1)->seconds)));
    figure.plotted = Plotted::Height;
    for (Sample& end : figure.fit) end.value = rise.at(end.seconds);
    return {{figure}};
}

Figures dash_figures(const BodyPath& path, Grain grain, const SpeedOptions& options) {
    const double reach = reach_of(grain, options);
    const std::vector<Sample> speeds = speeds_of(path, Direction::Level, reach);
    const auto peak = std::ranges::max_element(speeds, {}, &Sample::value);
    const size_t rim = std::max<size_t>(speeds.size() / options.rim_divisor, 1);
    const std::vector<double> values = values_of(speeds);
    const double before = median({values.begin(), values.begin() + static_cast<std::ptrdiff_t>(rim)});
    const double after = median({values.end() - static_cast<std::ptrdiff_t>(rim), values.end()});
    std::vector<double> high = values;
    std::erase_if(high, [&](double speed) { return speed < (peak->value + std::max(before, after)) / 2; });
    const double top = median(high);
    auto first = peak;
    auto last = peak;
    while (first != speeds.begin() && first->value > (top + before) / 2) --first;
    while (last + 1 != speeds.end() && last->value > (top + after) / 2) ++last;
    if (top < options.least_burst * std::max({before, after, options.least_burst_sways * options.slowest}) ||
        last - first < options.least_burst_samples)
        return Figures::none(
            "there is no burst of speed in these frames; include a moment before the dash, and one after it");
    const double frame = (last->seconds - first->seconds) / static_cast<double>(last - first);
    const double seconds =
        crossing(*(last - 1), *last, (top + after) / 2) - crossing(*first, *(first + 1), (top + before) / 2);
    const BodyPath dash = part_of(path, first->seconds + frame, last->seconds - frame);
    const bool holds =
        options.samples_per_held *
            std::ranges::count_if(high, [&](double speed) { return std::abs(speed / top - 1) < options.held_share; }) >
        std::ssize(high);
    const double speed = holds ? top
                               : length(level(dash.back().position - dash.front().position)) /
                                     (dash.back().seconds - dash.front().seconds);
    const std::vector<Sample> fit{{first->seconds, speed}, {last->seconds, speed}};
    return {{{FigureKind::BurstSpeed, Estimate::around(speed, std::max(options.lean / seconds, std::abs(top - speed))),
              "over the whole burst", Plotted::LevelSpeed, fit},
             {FigureKind::BurstSeconds, Estimate::around(seconds, reach + frame), "at half its height",
              Plotted::LevelSpeed, fit}}};
}

Figures climb_jump_figures(const BodyPath& path, Grain grain, const SpeedOptions& options) {
    const double still = grain == Grain::Filmed ? options.filmed_still_share : options.traced_still_share;
    const std::vector<Sample> speeds = speeds_of(path, Direction::Up, reach_of(grain, options));
    const auto peak = std::ranges::max_element(speeds, {}, &Sample::value);
    auto first = peak;
    auto last = peak;
    while (first != speeds.begin() && first->value > still * peak->value) --first;
    while (last + 1 != speeds.end() && last->value > still * peak->value) ++last;
    const double low = median_height(path, first->seconds - options.rest_seconds, first->seconds);
    const double high =
        median_height(path, last->seconds + options.settling_seconds, last->seconds + 2 * options.rest_seconds);
    if (first == speeds.begin() || speeds.back().seconds - last->seconds < options.rest_seconds / 2 ||
        high - low < options.least_rise)
        return Figures::none(
            "there is no jump between two rests in these frames; hang still on the wall before it and after");
    const std::vector<Sample> fit{{first->seconds - options.rest_seconds, low},
                                  {first->seconds, low},
                                  {last->seconds, high},
                                  {last->seconds + options.rest_seconds, high}};
    const double seconds = last->seconds - first->seconds;
    // It eases in and out, so on film its first and last ticks cannot be seen. In a trace, it begins a sample after
    // `first`, and ends within the step that comes a sample before `last`.
    const double step = seconds / static_cast<double>(last - first);
    const Estimate lasts = grain == Grain::Filmed
                               ? Estimate::between(seconds - options.seen_too_long,
                                                   options.unseen_ratio * seconds + options.unseen_seconds)
                               : Estimate::around(seconds - 2 * step, step);
    return {{{FigureKind::Rise, Estimate::around(high - low, options.hang_error), "from rest to rest", Plotted::Height,
              fit},
             {FigureKind::Seconds, lasts, "while it is seen to rise", Plotted::Height, fit}}};
}

}  // namespace framewise
