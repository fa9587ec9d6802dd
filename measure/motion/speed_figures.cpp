#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/statistics.h"
#include "core/text.h"
#include "measure/motion/path_figures.h"
#include "measure/path/path_measures.h"

namespace framewise {
namespace {

constexpr double kSlowest = 0.15;  // m/s. A body that stands still sways this fast.
/// Longer than a stride's sway, which would otherwise add to the distance.
constexpr double kStrideSeconds = 0.35;

/// The mean point of each stride, with the direction that is wanted turned level, as `steady_speed` reads it.
BodyPath strides_of(const BodyPath& path, Direction direction) {
    const double seconds = path.back().seconds - path.front().seconds;
    const size_t count = std::min(std::max(static_cast<size_t>(seconds / kStrideSeconds), size_t{4}), path.size());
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

/// Seconds either way that a speed is smoothed over, where the action is short.
double reach_of(Grain grain) {
    return grain == Grain::Filmed ? 0.05 : 0;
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

Figures steady_figure(const BodyPath& path, Direction direction, FigureKind kind) {
    constexpr double kReached = 0.04;  // Of the usual speed.
    constexpr double kUnsteady = 0.25;
    constexpr double kShortest = 0.2;  // Seconds.
    const double reach = std::min((path.back().seconds - path.front().seconds) / 8, kStrideSeconds * 0.7);
    const std::vector<Sample> speeds = speeds_of(path, direction, reach);
    std::vector<double> moving = values_of(speeds);
    const double fast = quantile(moving, 0.8);
    if (fast < kSlowest)
        return Figures::none(
            direction == Direction::Up || direction == Direction::Down
                ? fmt::format("the body does not go {} in these frames", direction == Direction::Up ? "up" : "down")
                : "the body does not move in these frames");
    std::erase_if(moving, [&](double speed) { return speed < fast / 2; });
    const double usual = median(moving);
    const auto has_reached = [&](const Sample& speed) { return std::abs(speed.value / usual - 1) < kReached; };
    const auto first = std::ranges::find_if(speeds, has_reached);
    const auto last = std::find_if(speeds.rbegin(), speeds.rend(), has_reached).base();
    const auto unsteady = first >= last ? 0 : std::count_if(first, last, [&](const Sample& speed) {
        return std::abs(speed.value / usual - 1) > kUnsteady;
    });
    if (last - first < 4 || (last - 1)->seconds - first->seconds < kShortest || 8 * unsteady > last - first ||
        2 * static_cast<size_t>(last - first) < moving.size())
        return Figures::none(
            "the speed is not steady in these frames; give frames that hold one action, for a second or more");

    const BodyPath strides = strides_of(part_of(path, first->seconds, (last - 1)->seconds), direction);
    std::vector<Sample> covered;
    for (const PathPoint& stride : strides) covered.push_back({stride.seconds, stride.position.x});
    const PolynomialFit line = *fit_line(covered);
    const double speed = *steady_speed(strides);
    const double seconds = (last - 1)->seconds - first->seconds;
    // A path's errors wander rather than scatter, so they are taken to be as large at each end as anywhere.
    Figure figure{kind,
                  Estimate::around(speed, kSigmas * 2.5 * scatter_about(line, covered) / seconds),
                  fmt::format("steady for {} s", number_text(seconds, 2)),
                  Plotted::LevelSpeed,
                  {{first->seconds, speed}, {(last - 1)->seconds, speed}}};
    if (direction == Direction::Level) return {{figure}};
    const PolynomialFit rise = *fit_line(heights_of(part_of(path, first->seconds, (last - 1)->seconds)));
    figure.plotted = Plotted::Height;
    for (Sample& end : figure.fit) end.value = rise.at(end.seconds);
    return {{figure}};
}

Figures dash_figures(const BodyPath& path, Grain grain) {
    const double reach = reach_of(grain);
    constexpr double kLeastBurst = 1.2;  // Times the speed either side of it.
    const std::vector<Sample> speeds = speeds_of(path, Direction::Level, reach);
    const auto peak = std::ranges::max_element(speeds, {}, &Sample::value);
    const size_t rim = std::max<size_t>(speeds.size() / 8, 1);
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
    if (top < kLeastBurst * std::max({before, after, 4 * kSlowest}) || last - first < 5)
        return Figures::none(
            "there is no burst of speed in these frames; include a moment before the dash, and one after it");
    const double frame = (last->seconds - first->seconds) / static_cast<double>(last - first);
    const double seconds =
        crossing(*(last - 1), *last, (top + after) / 2) - crossing(*first, *(first + 1), (top + before) / 2);
    const BodyPath dash = part_of(path, first->seconds + frame, last->seconds - frame);
    // A dash that holds one speed has that speed, however long it takes to reach it.
    constexpr double kHeld = 0.002;
    const bool holds =
        3 * std::ranges::count_if(high, [&](double speed) { return std::abs(speed / top - 1) < kHeld; }) >
        std::ssize(high);
    const double speed = holds ? top
                               : length(level(dash.back().position - dash.front().position)) /
                                     (dash.back().seconds - dash.front().seconds);
    const std::vector<Sample> fit{{first->seconds, speed}, {last->seconds, speed}};
    // A body leans into a dash and out of it, which moves its chest a hand's length.
    constexpr double kLean = 0.2;
    return {{{FigureKind::BurstSpeed, Estimate::around(speed, std::max(kLean / seconds, std::abs(top - speed))),
              "over the whole burst", Plotted::LevelSpeed, fit},
             {FigureKind::BurstSeconds, Estimate::around(seconds, reach + frame), "at half its height",
              Plotted::LevelSpeed, fit}}};
}

Figures climb_jump_figures(const BodyPath& path, Grain grain) {
    constexpr double kLeastRise = 0.3;
    constexpr double kRestSeconds = 0.25;
    const double still = grain == Grain::Filmed ? 0.06 : 0.001;  // Of the fastest rise.
    const std::vector<Sample> speeds = speeds_of(path, Direction::Up, reach_of(grain));
    const auto peak = std::ranges::max_element(speeds, {}, &Sample::value);
    auto first = peak;
    auto last = peak;
    while (first != speeds.begin() && first->value > still * peak->value) --first;
    while (last + 1 != speeds.end() && last->value > still * peak->value) ++last;
    const double low = median_height(path, first->seconds - kRestSeconds, first->seconds);
    const double high = median_height(path, last->seconds + kRestSeconds / 4, last->seconds + 2 * kRestSeconds);
    if (first == speeds.begin() || speeds.back().seconds - last->seconds < kRestSeconds / 2 || high - low < kLeastRise)
        return Figures::none(
            "there is no jump between two rests in these frames; hang still on the wall before it and after");
    const std::vector<Sample> fit{{first->seconds - kRestSeconds, low},
                                  {first->seconds, low},
                                  {last->seconds, high},
                                  {last->seconds + kRestSeconds, high}};
    const double seconds = last->seconds - first->seconds;
    constexpr double kPose = 0.06;  // Metres by which the chest hangs otherwise after it.
    // It eases in and out, so on film its first and last ticks cannot be seen. In a trace, it begins a sample after
    // `first`, and ends within the step that comes a sample before `last`.
    const double step = seconds / static_cast<double>(last - first);
    const Estimate lasts = grain == Grain::Filmed ? Estimate::between(seconds - 0.1, 1.25 * seconds + 0.05)
                                                  : Estimate::around(seconds - 2 * step, step);
    return {{{FigureKind::Rise, Estimate::around(high - low, kPose), "from rest to rest", Plotted::Height, fit},
             {FigureKind::Seconds, lasts, "while it is seen to rise", Plotted::Height, fit}}};
}

}  // namespace framewise
