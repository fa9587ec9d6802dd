#include "measure/motion/traced_figures.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/statistics.h"
#include "core/text.h"
#include "measure/path/path_measures.h"

namespace framewise {
namespace {

Figures exact(FigureKind kind, double value, std::string remark) {
    return {{{kind, Estimate::around(value, 0), std::move(remark)}}};
}

/// The speed in each step, at the middle of the step. Step `i` goes from point `i` to the next.
std::vector<Sample> step_speeds(const BodyPath& path, Direction direction) {
    std::vector<Sample> speeds;
    for (size_t i = 1; i < path.size(); ++i) {
        speeds.push_back(
            {(path[i - 1].seconds + path[i].seconds) / 2,
             extent_of(path[i].position - path[i - 1].position, direction) / (path[i].seconds - path[i - 1].seconds)});
    }
    return speeds;
}

/// Steps from `first` up to `end`.
struct StepRange {
    size_t first = 0;
    size_t end = 0;

    [[nodiscard]] size_t size() const { return end - first; }
};

double fastest_of(const std::vector<Sample>& speeds) {
    return speeds.empty() ? 0 : std::ranges::max(speeds, {}, &Sample::value).value;
}

/// The speed above which a step is in motion.
double least_moving_speed(const std::vector<Sample>& speeds, const TracedOptions& options) {
    return std::max(options.still_speed, options.moving_share * fastest_of(speeds));
}

/// From the first step in motion to the last.
StepRange moving_steps(const std::vector<Sample>& speeds, const TracedOptions& options) {
    const double least = least_moving_speed(speeds, options);
    const auto moves = [&](const Sample& speed) { return speed.value > least; };
    const auto first = std::ranges::find_if(speeds, moves);
    if (first == speeds.end()) return {};
    return {static_cast<size_t>(first - speeds.begin()),
            static_cast<size_t>(std::find_if(speeds.rbegin(), speeds.rend(), moves).base() - speeds.begin())};
}

/// The longest run of steps that stay near the speed of its last.
StepRange longest_plateau(const std::vector<Sample>& speeds, StepRange within, const TracedOptions& options) {
    constexpr size_t kMostStrays = 2;  // Steps in a row, such as a physics engine loses on a stray contact.
    StepRange best;
    for (size_t end = within.end; end > within.first + best.size(); --end) {
        const double speed = speeds[end - 1].value;
        size_t first = end - 1;
        for (size_t i = first; i > within.first && first - i <= kMostStrays; --i) {
            if (std::abs(speeds[i - 1].value - speed) <= options.steady_band * speed) first = i - 1;
        }
        if (speed > options.still_speed && end - first > best.size()) best = {first, end};
    }
    return best;
}

bool is_steady(StepRange plateau, StepRange moving, const TracedOptions& options) {
    return static_cast<double>(plateau.size()) >= options.least_steady_share * static_cast<double>(moving.size());
}

/// Where a speed is heading, if it still gains on every step, and by less and less. This is Aitken's extrapolation.
std::optional<double> limit_of(const std::vector<Sample>& speeds, StepRange steps) {
    constexpr double kLeastGain = 1e-4;     // A share of the speed. Less is as good as settled.
    constexpr double kMostGainRatio = 0.8;  // Nearer 1, it might be gaining for ever.
    for (size_t i = steps.first + 1; i < steps.end; ++i) {
        if (speeds[i].value <= speeds[i - 1].value) return std::nullopt;
    }
    const size_t half = (steps.size() - 1) / 2;
    const double last = speeds[steps.end - 1].value;
    const double middle = speeds[steps.end - 1 - half].value;
    const double earlier_gain = middle - speeds[steps.end - 1 - 2 * half].value;
    const double gain = last - middle;
    if (gain < kLeastGain * last || gain > kMostGainRatio * earlier_gain) return std::nullopt;
    return last + gain * gain / (earlier_gain - gain);
}

Figures acceleration_over(const BodyPath& path, StepRange steps, FigureKind kind, const TracedOptions& options) {
    constexpr size_t kLeastSteps = 3;
    const std::string way = kind == FigureKind::Gravity ? "rise" : "descent";
    if (steps.size() < kLeastSteps)
        return Figures::none(
            fmt::format("the body's {} does not last {} steps with its speed changing", way, kLeastSteps));
    const std::vector<Sample> heights = heights_of(part_of(path, path[steps.first].seconds, path[steps.end].seconds));
    const std::optional<PolynomialFit> arc = fit_parabola(heights);
    if (!arc || arc->acceleration >= 0 ||
        scatter_about(*arc, heights) > options.most_scatter * std::abs(heights.back().value - heights.front().value))
        return Figures::none(fmt::format("the body's {} is no parabola", way));
    const double seconds = heights.back().seconds - heights.front().seconds;
    // An error in height bends a parabola most where it is itself one, over the whole of it.
    return {{{kind, Estimate::around(-arc->acceleration, 16 * scatter_about(*arc, heights) / (seconds * seconds)),
              fmt::format("a parabola over {} s of the {}", number_text(seconds, 2), way)}}};
}

/// The first launch, from its fastest step until it nears its apex or is launched again.
StepRange rising_steps(const std::vector<Sample>& up, const TracedOptions& options) {
    const double fastest = fastest_of(up);
    size_t first = 0;
    while (first < up.size() && up[first].value < fastest / 2) ++first;
    while (first + 1 < up.size() && up[first + 1].value > up[first].value) ++first;
    size_t end = std::min(first + 1, up.size());
    while (end < up.size() && up[end].value < up[end - 1].value && up[end].value > options.apex_share * up[first].value)
        ++end;
    return {first, end};
}

/// The descent that reaches the greatest speed, from `from_share` of that speed until just short of it.
StepRange falling_steps(const std::vector<Sample>& down, double from_share, const TracedOptions& options) {
    // A terminal speed counts over a curve that overshoots it between two keys.
    const StepRange moving = moving_steps(down, options);
    const StepRange plateau = longest_plateau(down, moving, options);
    const bool is_capped = plateau.size() > 1 && is_steady(plateau, moving, options);
    const double fastest = is_capped ? down[plateau.end - 1].value : fastest_of(down);
    size_t end = 0;
    while (end < down.size() && down[end].value < options.terminal_share * fastest) ++end;
    size_t first = end;
    while (first > 0 && down[first - 1].value > from_share * fastest) --first;
    return {first, end};
}

/// An animator's curve seldom keeps to one gravity. Where the thirds of its flight disagree, this gives their mean,
/// with an interval that holds all three.
std::optional<Figure> uneven_gravity(const std::vector<Sample>& speeds, StepRange steps, FigureKind kind,
                                     const TracedOptions& options) {
    if (steps.size() < 4) return std::nullopt;
    const auto between_thirds = [&](size_t from, size_t to) {
        const Sample& a = speeds[steps.first + (steps.size() - 1) * from / 3];
        const Sample& b = speeds[steps.first + (steps.size() - 1) * to / 3];
        return std::abs(b.value - a.value) / (b.seconds - a.seconds);
    };
    const double mean = between_thirds(0, 3);
    const auto [least, most] = std::minmax({between_thirds(0, 1), between_thirds(1, 2), between_thirds(2, 3)});
    if (most - least <= options.most_unevenness * mean) return std::nullopt;
    return Figure{kind, Estimate::around(mean, std::max(most - mean, mean - least)),
                  fmt::format("a mean: the curve is no parabola, and accelerates at {} to {}", number_text(least, 1),
                              number_text(most, 1))};
}

/// The longest run of steps at one acceleration. It leaves out a launch, or a jump that is cut short on letting go.
/// Where no run holds most of them, as under drag, all are kept.
StepRange at_one_acceleration(const std::vector<Sample>& speeds, StepRange steps, const TracedOptions& options) {
    constexpr size_t kLeastSteps = 3;
    if (steps.size() <= kLeastSteps) return steps;
    std::vector<double> gains;
    for (size_t i = steps.first + 1; i < steps.end; ++i) gains.push_back(speeds[i].value - speeds[i - 1].value);
    const double usual = median(gains);
    StepRange best;
    StepRange run{steps.first, steps.first + 1};
    for (const double gain : gains) {
        if (std::abs(gain - usual) > options.most_unevenness * std::abs(usual)) run.first = run.end;
        ++run.end;
        if (run.size() > best.size()) best = run;
    }
    const auto is_usual = [&](double gain) { return std::abs(gain - usual) <= options.steady_band * std::abs(usual); };
    const bool has_one = 2 * static_cast<size_t>(std::ranges::count_if(gains, is_usual)) > gains.size();
    return has_one && best.size() >= kLeastSteps ? best : steps;
}

Figures gravity_figure(const BodyPath& path, FigureKind kind, const PathContext& context,
                       const TracedOptions& options) {
    const bool rises = kind == FigureKind::Gravity;
    const std::vector<Sample> speeds = step_speeds(path, rises ? Direction::Up : Direction::Down);
    const StepRange steps = rises ? rising_steps(speeds, options) : falling_steps(speeds, options.apex_share, options);
    if (context.is_whole_action && uneven_gravity(speeds, steps, kind, options)) {
        if (const auto mean = uneven_gravity(speeds, rises ? steps : falling_steps(speeds, 0, options), kind, options))
            return {{*mean}};
    }
    return acceleration_over(path, at_one_acceleration(speeds, steps, options), kind, options);
}

Figures air_seconds(const BodyPath& path, const TracedOptions& options) {
    const std::vector<Sample> up = step_speeds(path, Direction::Up);
    const double least = least_moving_speed(up, options);
    const auto takeoff = std::ranges::find_if(up, [&](const Sample& speed) { return speed.value > least; });
    const auto falling = std::find_if(takeoff, up.end(), [&](const Sample& speed) { return speed.value < -least; });
    const auto rest = std::adjacent_find(falling, up.end(), [&](const Sample& a, const Sample& b) {
        return std::abs(a.value) <= least && std::abs(b.value) <= least;
    });
    if (rest == up.end() || rest - takeoff < 2)
        return Figures::none("the body does not leave the ground and land again");
    const auto landing = static_cast<size_t>(rest - up.begin()) - 1;
    // The last step is cut short by the ground, at about the speed of the one before.
    const double share = up[landing - 1].value < 0 ? std::min(up[landing].value / up[landing - 1].value, 1.0) : 1;
    return exact(FigureKind::AirSeconds,
                 std::lerp(path[landing].seconds, path[landing + 1].seconds, share) -
                     path[static_cast<size_t>(takeoff - up.begin())].seconds,
                 "from take-off to landing");
}

}  // namespace

Figures traced_rate(const BodyPath& path, FigureKind kind, const PathContext& context, const TracedOptions& options) {
    const BodyPath driven =
        part_of(path, context.input_seconds.value_or(-INFINITY), context.release_seconds.value_or(INFINITY));
    const Direction direction = direction_of(kind);
    const std::vector<Sample> speeds = step_speeds(driven, direction);
    const StepRange moving = moving_steps(speeds, options);
    if (moving.size() == 0) return exact(kind, 0, "it does not move that way");
    const StepRange plateau = longest_plateau(speeds, moving, options);
    if (is_steady(plateau, moving, options)) {
        if (const std::optional<double> limit = limit_of(speeds, plateau))
            return exact(kind, *limit, "the limit that it closes in on");
        // Its later half, since a speed that closes in on its limit is still short of it in the earlier.
        const PathPoint& from = driven[plateau.first + plateau.size() / 2];
        const PathPoint& to = driven[plateau.end];
        return exact(kind, extent_of(to.position - from.position, direction) / (to.seconds - from.seconds),
                     fmt::format("steady for {} s", number_text(to.seconds - driven[plateau.first].seconds, 2)));
    }
    // A gait that is driven by its animation surges with each stride, and is steady only over several.
    Figures strides =
        direction == Direction::Level
            ? steady_figure(part_of(driven, driven[moving.first].seconds, driven[moving.end].seconds), direction, kind)
            : Figures{};
    return strides.all.empty() ? Figures::none("the body never settles at one speed") : strides;
}

Figures traced_move(const BodyPath& path, const PathContext& context, const TracedOptions& options) {
    const std::vector<Sample> speeds = step_speeds(path, Direction::Along);
    const StepRange moving = moving_steps(speeds, options);
    if (moving.size() == 0) return Figures::none("the body does not move");
    if (moving.end == speeds.size() && !context.is_whole_action)
        return Figures::none(
            "the body is still moving at the end: let go of its inputs, and give the action more \"seconds\"");
    const Vec3 travel = path.back().position - path.front().position;
    const char* remark = "from the start of the motion to its end";
    return {
        {{FigureKind::Ground, Estimate::around(length(level(travel)), 0), remark},
         {FigureKind::Rise, Estimate::around(travel.y, 0), remark},
         {FigureKind::Seconds, Estimate::around(path[moving.end].seconds - path[moving.first].seconds, 0), remark}}};
}

Figures traced_response(const BodyPath& path, FigureKind kind, const PathContext& context,
                        const TracedOptions& options) {
    Figures rate = traced_rate(path, FigureKind::Speed, context, options);
    if (rate.all.empty()) return rate;
    const double steady = rate.all.front().estimate.value;
    if (steady <= options.still_speed) return Figures::none("the body does not move");
    const bool stops = kind == FigureKind::SecondsToStop;
    std::vector<Sample> speeds = step_speeds(path, Direction::Level);
    const StepRange moving = moving_steps(speeds, options);
    // With no input to go by, it starts with its first move, and is let go on its last step at full speed.
    double from = path[moving.first].seconds;
    for (size_t i = 0; stops && i < speeds.size(); ++i) {
        if (speeds[i].value >= (1 - options.steady_band) * steady) from = path[i + 1].seconds;
    }
    from = (stops ? context.release_seconds : context.input_seconds).value_or(from);
    if (!stops && !context.input_seconds && speeds[moving.first].value > steady / 2 && moving.first == 0)
        return Figures::none("the body is in motion from the start");
    const double threshold = (stops ? 0.1 : 0.9) * steady;
    Sample before{from, stops ? steady : 0};
    for (const Sample& speed : between(speeds, from, INFINITY)) {
        if (stops ? speed.value <= threshold : speed.value >= threshold)
            return exact(
                kind,
                std::lerp(before.seconds, speed.seconds, (threshold - before.value) / (speed.value - before.value)) -
                    from,
                fmt::format("at a steady {} m/s", number_text(steady, 2)));
        before = speed;
    }
    return Figures::none("the body does not stop before the end");
}

Figures traced_flight(const BodyPath& path, FigureKind kind, const PathContext& context, const TracedOptions& options) {
    if (kind == FigureKind::Apex)
        return exact(kind, std::ranges::max(values_of(heights_of(path))) - path.front().position.y,
                     "its highest point");
    if (kind == FigureKind::AirSeconds) return air_seconds(path, options);
    if (kind == FigureKind::Gravity || kind == FigureKind::FallGravity)
        return gravity_figure(path, kind, context, options);
    // Over its last frame at 30 a second, since a curve's last tangent is often left flat.
    const BodyPath last = part_of(path, path.back().seconds - 1.0 / 30, INFINITY);
    const double speed = last.size() < 2 ? 0
                                         : (last.front().position.y - last.back().position.y) /
                                               (last.back().seconds - last.front().seconds);
    return speed > options.still_speed ? exact(kind, speed, "over its last thirtieth of a second")
                                       : Figures::none("the body is not falling at the end");
}

}  // namespace framewise
