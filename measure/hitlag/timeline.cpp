#include "measure/hitlag/timeline.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/statistics.h"

namespace framewise {
namespace {

/// Frames `first` up to `after`, which show the same picture as the frame before them.
struct Repeat {
    size_t first = 0;
    size_t after = 0;
};

/// MKV rounds to milliseconds, so steps of 16 and 17 alternate: this is the mean of those near the median.
double usual_step(const std::vector<WorldChange>& world, const TimelineOptions& options) {
    std::vector<double> steps;
    for (size_t i = 1; i < world.size(); ++i) steps.push_back(world[i].seconds - world[i - 1].seconds);
    const double middle = median(steps);
    double sum = 0;
    double count = 0;
    for (const double step : steps) {
        if (std::abs(step - middle) > middle * options.step_tolerance_share) continue;
        sum += step;
        ++count;
    }
    return count > 0 ? sum / count : middle;
}

/// For each frame, whether it shows nothing new.
std::vector<bool> find_unchanged(const std::vector<WorldChange>& world, const TimelineOptions& options) {
    std::vector<bool> unchanged(world.size());
    for (size_t i = 1; i < world.size(); ++i) {
        const double needed = world[i].changed_spots / options.repeat_share;
        // Past any other repeats, the nearest frame on each side changes far more.
        const auto side_is_busy = [&](int direction) {
            for (size_t j = i, look = 0; look < options.longest_look; ++look) {
                j += static_cast<size_t>(direction);
                if (j == 0 || j >= world.size()) break;
                if (world[j].changed_spots > 0) return world[j].changed_spots >= needed;
            }
            return false;
        };
        unchanged[i] = world[i].changed_spots == 0 || (side_is_busy(-1) && side_is_busy(1));
    }
    return unchanged;
}

/// Frames from one new picture to the next, where the game never shows one sooner. Otherwise 1.
double shortest_cadence(const std::vector<bool>& unchanged, const TimelineOptions& options) {
    std::vector<double> gaps;
    for (size_t i = 1, last = 0; i < unchanged.size(); ++i) {
        if (unchanged[i]) continue;
        gaps.push_back(static_cast<double>(i - last));
        last = i;
    }
    const double shortest = std::floor(quantile(gaps, options.cadence_quantile));
    const bool is_usual = static_cast<size_t>(std::ranges::count(gaps, shortest)) * 2 >= gaps.size();
    return gaps.size() >= options.least_cadence && is_usual ? shortest : 1;
}

/// The frames that are left once a capture faster than the game is thinned to one frame for each of its pictures.
std::vector<size_t> thin_out(const std::vector<WorldChange>& world, const std::vector<bool>& unchanged,
                             double picture_step, double step, const TimelineOptions& options) {
    std::vector<size_t> kept{0};
    for (size_t i = 1; i < world.size(); ++i) {
        const bool due =
            world[i].seconds - world[kept.back()].seconds >= picture_step - step * options.early_step_share;
        // A picture that comes a frame late is still the next one, not one after a rest.
        const bool next_is_it =
            picture_step > options.oversampled_ratio * step && i + 1 < world.size() && !unchanged[i + 1];
        if (!unchanged[i] || (due && !next_is_it)) kept.push_back(i);
    }
    return kept;
}

/// Runs of unchanged frames in a world that was moving before them and after them. Positions are in `frames`.
std::vector<Repeat> find_repeats(const std::vector<WorldChange>& world, const std::vector<bool>& unchanged,
                                 const std::vector<size_t>& frames, const TimelineOptions& options) {
    const auto is_live = [&](size_t from, int direction) {
        int live = 0;
        for (size_t i = from, look = 0; i > 0 && i < frames.size() && look < options.live_look && live < 2;
             i += static_cast<size_t>(direction), ++look) {
            if (unchanged[frames[i]]) continue;
            if (world[frames[i]].changed_backdrop_spots < options.live_backdrop) return false;
            ++live;
        }
        return live == 2;
    };
    std::vector<Repeat> repeats;
    size_t natural = 0;
    for (size_t first = 1; first < frames.size(); ++first) {
        if (!unchanged[frames[first]]) continue;
        size_t after = first;
        while (after < frames.size() && unchanged[frames[after]]) ++after;
        if (is_live(first - 1, -1) && is_live(after, 1)) {
            repeats.push_back({first, after});
        } else if (first > 2 && after + 2 < frames.size()) {
            ++natural;
        }
        first = after;
    }
    // A world of sprites often stands still by itself. Where that is the usual case, none of its still frames is a
    // repeat.
    return natural > repeats.size() ? std::vector<Repeat>{} : repeats;
}

/// Leaves out the repeats that are a hitlag's own: those that are most of it, or that start a freeze of everything.
void leave_out_freezes(std::vector<Repeat>& repeats, const std::vector<size_t>& frames,
                       const std::vector<KnownHitlag>& hitlag) {
    for (const auto& [held, may_freeze_all] : hitlag) {
        const auto frames_within = [&](const Repeat& repeat) {
            return std::max(std::min(static_cast<int>(frames[repeat.after]), held.end) -
                                std::max(static_cast<int>(frames[repeat.first]), held.start),
                            0);
        };
        int repeated = 0;
        for (const Repeat& repeat : repeats) repeated += frames_within(repeat);
        if (may_freeze_all || 2 * repeated > held.end - held.start) std::erase_if(repeats, frames_within);
    }
}

/// Regular repeats are a difference of rates, such as a 50 Hz game in a 60 Hz capture.
bool is_regular(const std::vector<Repeat>& repeats, const TimelineOptions& options) {
    std::vector<double> spacings;
    for (size_t i = 1; i < repeats.size(); ++i)
        spacings.push_back(static_cast<double>(repeats[i].first - repeats[i - 1].first));
    return spacings.size() >= options.least_cadence &&
           quantile(spacings, options.regular_high_quantile) - quantile(spacings, options.regular_low_quantile) <= 1;
}

struct Jump {
    double ratio = 1;
    bool is_clear = false;  ///< The world moved evenly round the repeat, so the ratio can be believed alone.
};

Jump jump_after(const WorldChange& before, const WorldChange& jumped, const WorldChange& next,
                const TimelineOptions& options) {
    std::vector<double> ratios;
    std::vector<double> trends;
    size_t saturated = 0;
    for (size_t cell = 0; cell < jumped.cells.size(); ++cell) {
        const double usual = (before.cells[cell] + next.cells[cell]) / 2.0;
        saturated += size_t{usual >= options.saturated_cell};
        if (usual <= options.quiet_cell || usual >= options.saturated_cell) continue;
        ratios.push_back(jumped.cells[cell] / usual);
        trends.push_back((before.cells[cell] + 1.0) / (next.cells[cell] + 1.0));
    }
    if (ratios.empty()) return {};
    const bool is_even = std::abs(std::log(median(trends))) < options.most_trend &&
                         saturated * options.cells_per_saturated < jumped.cells.size();
    return {median(ratios), is_even};
}

enum class RepeatKind { Missed, Stalled, Unsure };

/// Whether each repeat is a stall or a missed tick. A camera shake hides that, and the recording's other repeats then
/// decide.
std::vector<RepeatKind> classify(const std::vector<Repeat>& repeats, const std::vector<WorldChange>& world,
                                 const std::vector<bool>& unchanged, const std::vector<size_t>& frames,
                                 const TimelineOptions& options) {
    std::vector<Jump> jumps;
    std::vector<double> ratios;
    for (const auto& [first, after] : repeats) {
        size_t next = after + 1;
        while (unchanged[frames[next]]) ++next;  // There is one: the world was live on two pictures after the repeat.
        jumps.push_back(jump_after(world[frames[first - 1]], world[frames[after]], world[frames[next]], options));
        ratios.push_back(jumps.back().ratio);
    }
    const RepeatKind usual = median(ratios) > options.missed_tick_ratio ? RepeatKind::Missed : RepeatKind::Stalled;
    std::vector<RepeatKind> kinds;
    for (const Jump& jump : jumps) {
        if (jump.is_clear && (jump.ratio < options.surely_stalled || jump.ratio > options.surely_missed)) {
            kinds.push_back(jump.ratio > options.missed_tick_ratio ? RepeatKind::Missed : RepeatKind::Stalled);
        } else {
            kinds.push_back(jumps.size() >= options.least_repeats_to_vote ? usual : RepeatKind::Unsure);
        }
    }
    return kinds;
}

}  // namespace

Timeline build_timeline(const std::vector<WorldChange>& world, double game_fps, const std::vector<KnownHitlag>& hitlag,
                        const TimelineOptions& options) {
    Timeline timeline{game_fps, {{}}, {}};
    if (world.size() < 2) return timeline;
    CaptureHealth& health = timeline.health;
    const double step = usual_step(world, options);
    const std::vector<bool> unchanged = find_unchanged(world, options);
    const double picture_step = std::max(shortest_cadence(unchanged, options) * step, 1 / game_fps);
    const std::vector<size_t> frames = thin_out(world, unchanged, picture_step, step, options);
    std::vector<Repeat> repeats = find_repeats(world, unchanged, frames, options);
    leave_out_freezes(repeats, frames, hitlag);
    const bool regular = is_regular(repeats, options);
    const std::vector<RepeatKind> kinds = regular ? std::vector(repeats.size(), RepeatKind::Missed)
                                                  : classify(repeats, world, unchanged, frames, options);
    health.capture_fps = 1 / step;
    health.picture_fps = 1 / picture_step;

    double stalled = 0;
    size_t repeat = 0;
    for (size_t i = 1; i < frames.size(); ++i) {
        Moment moment;
        if (repeat < repeats.size() && repeats[repeat].first == i) {
            const double seconds = world[frames[repeats[repeat].after]].seconds - world[frames[i]].seconds;
            const RepeatKind kind = kinds[repeat];
            for (; i < repeats[repeat].after; ++i) {
                health.duplicates.push_back(static_cast<int>(frames[i]));
                if (kind == RepeatKind::Stalled) health.stalls.push_back(static_cast<int>(frames[i]));
            }
            if (kind == RepeatKind::Stalled) stalled += seconds;
            if (kind == RepeatKind::Unsure) moment.unsure_ticks = seconds * game_fps;
            moment.after_fault = !regular;
            ++repeat;
        }
        moment.frame = static_cast<int>(frames[i]);
        moment.tick = (world[frames[i]].seconds - stalled) * game_fps;
        if (world[frames[i]].seconds - world[frames[i] - 1].seconds > options.drop_step * picture_step) {
            health.drops.push_back(moment.frame);
            moment.after_fault = true;
        }
        timeline.moments.push_back(moment);
    }
    if (regular)
        health.picture_fps *= static_cast<double>(timeline.moments.size()) / static_cast<double>(frames.size());
    return timeline;
}

Timeline build_timeline(const std::vector<WorldChange>& world, Stretch decoded, double game_fps,
                        std::vector<KnownHitlag> hitlag, const TimelineOptions& options) {
    for (KnownHitlag& known : hitlag)
        known.frames = {known.frames.start - decoded.start, known.frames.end - decoded.start};
    Timeline timeline =
        build_timeline({world.begin() + decoded.start, world.begin() + decoded.end}, game_fps, hitlag, options);
    if (decoded.start == 0) return timeline;
    timeline.moments.front().tick = world[static_cast<size_t>(decoded.start)].seconds * game_fps;
    for (Moment& moment : timeline.moments) moment.frame += decoded.start;
    for (std::vector<int>* frames : {&timeline.health.duplicates, &timeline.health.stalls, &timeline.health.drops}) {
        for (int& frame : *frames) frame += decoded.start;
    }
    timeline.moments.insert(timeline.moments.begin(), Moment{});
    return timeline;
}

TickCount count_held_ticks(const Timeline& timeline, size_t start, size_t end, const TimelineOptions& options) {
    const std::vector<Moment>& moments = timeline.moments;

    const auto between = [&](size_t from, size_t to) { return moments[to].tick - moments[from].tick; };
    // The pose stopped on some tick in the two pictures before `start`, and moved again on one in the picture before
    // `end`.
    const size_t contact = std::max<size_t>(start, 1) - 1;
    const double before_contact = contact > 0 ? between(contact - 1, contact) : 1;
    const bool oversampled = timeline.health.capture_fps > options.oversampled_ratio * timeline.game_fps;
    const double slack = oversampled ? 0.5 : kTimestampNoise;
    double low = std::floor(between(contact, end - 1) + slack);
    double high = std::max(std::ceil(between(contact, end) + before_contact - 2 - slack), low);
    const double middle = (low + high) / 2;
    const double ticks = std::clamp(std::round(between(start, end)), std::floor(middle), std::ceil(middle));

    bool touches_fault = false;
    for (size_t i = contact; i <= end; ++i) {
        touches_fault = touches_fault || moments[i].after_fault;
        if (i > contact && i < end) low -= std::round(moments[i].unsure_ticks);
    }
    return {static_cast<int>(ticks), static_cast<int>(low), static_cast<int>(high), touches_fault};
}

}  // namespace framewise
