#include "measure/motion/stretches.h"

#include <algorithm>
#include <array>
#include <functional>
#include <set>
#include <utility>

#include "core/statistics.h"
#include "measure/motion/path_figures.h"

namespace framewise {
namespace {

using enum StretchKind;

/// Of a path's points, with both ends included.
struct PointRun {
    size_t first = 0;
    size_t last = 0;
};

class PathSplitter {
public:
    PathSplitter(const Placement& body, const std::vector<double>& seconds, const StretchOptions& options)
        : body_(body), options_(options) {
        for (size_t i = 0; i < body.frames.size(); ++i) {
            if (!body.frames[i]) continue;
            frames_.push_back(static_cast<int>(i));
            path_.push_back({seconds[i], body.frames[i]->feet / body.height});
        }
        is_taken_.resize(path_.size());
    }

    std::vector<PathStretch> split() {
        if (path_.size() < 2) return {};
        const std::vector<double> quick_rises = speeds(Direction::Up, options_.flight_reach);
        const std::vector<double> rises = speeds(Direction::Up, options_.steady_reach);
        const std::vector<double> runs = speeds(Direction::Level, options_.steady_reach);
        take_flights(quick_rises);
        for (const PointRun run : steady_runs(quick_rises, options_.steady_share * 2, options_.shortest_plunge,
                                              [&](size_t i) { return quick_rises[i] < -options_.least_plunge; }))
            take(kind_of_descent(run, true), run, quick_rises);
        take_climbs(rises, runs);
        const auto sinks = [&](size_t i) {
            const double slope = is_on_the_ground(i) ? options_.steepest_hill : options_.flattest_glide;
            return -rises[i] > std::max(options_.sway, slope * runs[i]);
        };
        for (const PointRun run : steady_runs(rises, options_.steady_share * 2, options_.shortest_climb, sinks))
            take(kind_of_descent(run, false), run, rises);
        const auto is_level = [&](size_t i) {
            return runs[i] > options_.sway && std::abs(rises[i]) < options_.steepest_hill * runs[i] && !sinks(i);
        };
        for (const PointRun run : steady_runs(runs, options_.steady_share, options_.shortest_gait, is_level))
            take(Gait, run, runs);
        const auto is_still = [&](size_t i) { return std::hypot(runs[i], rises[i]) < options_.sway; };
        for (const PointRun run : free_runs(is_still)) {
            if (seconds_of(run) >= options_.shortest_stand) take(Standing, run, runs);
        }
        std::ranges::sort(found_, {}, &PathStretch::first);
        return found_;
    }

private:
    using PointTest = std::function<bool(size_t)>;

    [[nodiscard]] std::vector<double> speeds(Direction direction, double reach) const {
        return values_of(speeds_of(path_, direction, reach));
    }
    [[nodiscard]] double seconds_of(PointRun run) const { return path_[run.last].seconds - path_[run.first].seconds; }
    [[nodiscard]] double rise_of(PointRun run) const {
        return path_[run.last].position.y - path_[run.first].position.y;
    }

    [[nodiscard]] static double usual(const std::vector<double>& values, PointRun run) {
        return median({values.begin() + static_cast<std::ptrdiff_t>(run.first),
                       values.begin() + static_cast<std::ptrdiff_t>(run.last) + 1});
    }

    [[nodiscard]] bool is_on_the_ground(size_t i) const {
        const std::optional<float> clearance = body_.frames[static_cast<size_t>(frames_[i])]->clearance;
        return clearance && std::abs(*clearance) < options_.on_the_ground * body_.height;
    }

    [[nodiscard]] StretchKind kind_of_descent(PointRun run, bool is_fast) const {
        size_t grounded = 0;
        for (size_t i = run.first; i <= run.last; ++i) grounded += size_t{is_on_the_ground(i)};
        if (2 * grounded > run.last - run.first) return Slide;
        const Vec3 move = path_[run.last].position - path_[run.first].position;
        return is_fast && -move.y > length(level(move)) ? Plunge : Glide;
    }

    void take(StretchKind kind, PointRun run, const std::vector<double>& values) {
        std::fill(is_taken_.begin() + static_cast<std::ptrdiff_t>(run.first),
                  is_taken_.begin() + static_cast<std::ptrdiff_t>(run.last) + 1, true);
        found_.push_back({kind, frames_[run.first], frames_[run.last], std::abs(usual(values, run)) * body_.height});
    }

    /// The longest runs of points that pass, are in no stretch yet, and have no long gap between them.
    [[nodiscard]] std::vector<PointRun> free_runs(const PointTest& passes) const {
        std::vector<PointRun> runs;
        for (size_t i = 0; i < path_.size(); ++i) {
            if (is_taken_[i] || !passes(i)) continue;
            const bool goes_on =
                !runs.empty() && runs.back().last + 1 == i && seconds_of({i - 1, i}) < options_.longest_stumble;
            if (!goes_on) runs.push_back({i, i});
            runs.back().last = i;
        }
        return runs;
    }

    [[nodiscard]] bool are_alike(double low, double high, double share) const {
        return high - low <= std::max(share * std::abs(low + high), 2 * options_.steady_speed);
    }

    /// The longest run whose values are all alike, by a sliding window.
    [[nodiscard]] PointRun steadiest(const std::vector<double>& values, PointRun within, double share) const {
        PointRun best{within.first, within.first};
        std::multiset<double> window;
        for (PointRun run = best; run.last <= within.last; ++run.last) {
            window.insert(values[run.last]);
            while (!are_alike(*window.begin(), *window.rbegin(), share)) window.erase(window.find(values[run.first++]));
            if (seconds_of(run) > seconds_of(best)) best = run;
        }
        return best;
    }

    [[nodiscard]] std::vector<PointRun> steady_runs(const std::vector<double>& values, double share, double shortest,
                                                    const PointTest& passes) const {
        std::vector<PointRun> pieces;
        for (std::vector<PointRun> left = free_runs(passes); !left.empty();) {
            const PointRun within = left.back();
            left.pop_back();
            const PointRun run = steadiest(values, within, share);
            if (seconds_of(run) < shortest) continue;
            pieces.push_back(run);
            if (run.first > within.first) left.push_back({within.first, run.first - 1});
            if (run.last < within.last) left.push_back({run.last + 1, within.last});
        }
        std::ranges::sort(pieces, {}, &PointRun::first);
        std::vector<PointRun> runs;
        for (const PointRun piece : pieces) {
            if (runs.empty() || !is_a_stumble(runs.back(), piece, values, share, passes)) runs.push_back(piece);
            runs.back().last = piece.last;
        }
        return runs;
    }

    [[nodiscard]] bool is_a_stumble(PointRun before, PointRun after, const std::vector<double>& values, double share,
                                    const PointTest& passes) const {
        for (size_t i = before.last; i < after.first; ++i) {
            if (is_taken_[i] || !passes(i)) return false;
        }
        const auto [low, high] = std::minmax({usual(values, before), usual(values, after)});
        return seconds_of({before.last, after.first}) < options_.longest_stumble && are_alike(low, high, share * 3 / 4);
    }

    /// Each run from a peak of the upward speed to the next trough.
    void take_flights(const std::vector<double>& rises) {
        PointRun run;
        for (size_t i = 1; i < rises.size(); ++i) {
            const bool was_lost = seconds_of({i - 1, i}) > options_.longest_stumble / 2;
            if (!was_lost && rises[i] < rises[run.last]) run.last = i;
            if (was_lost || rises[i] > rises[run.last] + options_.flight_turn || rises[i] > rises[run.first]) {
                take_flight(run, rises);
                run = {i, i};
            }
        }
        take_flight(run, rises);
    }

    void take_flight(PointRun run, const std::vector<double>& rises) {
        const double start = rises[run.first];
        const double end = rises[run.last];
        if (start - end < options_.least_flight_change) return;
        // From the middle outwards, since the speed may linger at either end, as in a run up to a ledge.
        const double margin = std::max(options_.flight_end_share * (start - end), options_.flight_turn / 2);
        const bool is_a_jump = start > options_.least_takeoff && end < -options_.least_landing_share * start;
        size_t middle = run.first;
        while (rises[middle] > (start + end) / 2) ++middle;
        const PointRun whole = std::exchange(run, {middle, middle});
        while (run.first > whole.first && rises[run.first] < start - margin) --run.first;
        while (run.last < whole.last && rises[run.last] > end + margin) ++run.last;
        if (start - end < options_.least_gravity * seconds_of(run)) return;
        // Gravity changes the speed evenly. A body that straightens, stands and later crouches lingers in between.
        const auto fifth =
            static_cast<size_t>(std::count_if(rises.begin() + static_cast<std::ptrdiff_t>(run.first),
                                              rises.begin() + static_cast<std::ptrdiff_t>(run.last),
                                              [&](double rise) { return std::abs(rise) < (start - end) / 10; }));
        if (is_a_jump && 2 * fifth > run.last - run.first) return;
        size_t apex = run.first;
        while (apex < run.last && rises[apex] > 0) ++apex;
        // A jump is from take-off to landing, which are half way up the steps in speed either side of it.
        const auto is_near = [&](size_t from, size_t to) {
            return seconds_of({from, to}) < options_.shortest_flight * 2;
        };
        PointRun jump = run;
        while (jump.first > 0 && !is_taken_[jump.first - 1] && rises[jump.first] > start / 2 &&
               is_near(jump.first, run.first))
            --jump.first;
        while (jump.last + 1 < rises.size() && rises[jump.last + 1] < end / 2 && is_near(run.last, jump.last))
            ++jump.last;
        if (is_a_jump && rise_of({jump.first, apex}) > options_.lowest_jump &&
            rise_of({apex, jump.last}) < -options_.lowest_jump / 2) {
            take(Jump, jump, rises);
        } else if (seconds_of(run) > options_.shortest_flight && rise_of({apex, run.last}) < -options_.least_drop) {
            take(Fall, {apex, run.last}, rises);
        }
    }

    void take_climbs(const std::vector<double>& rises, const std::vector<double>& runs) {
        const std::vector<double> slow = speeds(Direction::Up, options_.climb_reach);
        const auto is_steep = [&](double rise, size_t i) {
            return rise > std::max(options_.sway, options_.steepest_hill * runs[i]);
        };
        for (const PointRun run : steady_runs(slow, options_.climb_share, options_.shortest_climb,
                                              [&](size_t i) { return is_steep(slow[i], i); }))
            take(Climb, run, slow);
        for (const PointRun run : free_runs([&](size_t i) { return is_steep(rises[i], i); })) {
            // The ends of a climb are left over from it.
            const bool is_alone = (run.first == 0 || !is_taken_[run.first - 1]) &&
                                  (run.last + 1 == path_.size() || !is_taken_[run.last + 1]);
            if (is_alone && rise_of(run) > options_.least_drop) take(Leap, run, rises);
        }
    }

    const Placement& body_;
    BodyPath path_;  ///< In the body's heights.
    std::vector<int> frames_;
    std::vector<bool> is_taken_;
    std::vector<PathStretch> found_;
    const StretchOptions& options_;
};

}  // namespace

std::string_view name_of(StretchKind kind) {
    constexpr std::array kNames{"standing", "gait", "jump", "fall", "climb", "leap", "glide", "plunge", "slide"};
    return kNames.at(static_cast<size_t>(kind));
}

std::vector<PathStretch> find_stretches(const Placement& body, const std::vector<double>& seconds,
                                        const StretchOptions& options) {
    return PathSplitter(body, seconds, options).split();
}

}  // namespace framewise
