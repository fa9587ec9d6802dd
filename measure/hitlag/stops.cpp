#include "measure/hitlag/stops.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

namespace framewise {
namespace {

constexpr double kNegligible = -15;  // The logarithm of a share.

double log_sum(double a, double b) {
    const double share = -std::abs(a - b);
    return std::max(a, b) + (share < kNegligible ? 0 : std::log1p(std::exp(share)));
}

double log_odds(double chance) {
    const double within = std::clamp(chance, 1e-3, 1 - 1e-3);
    return std::log(within / (1 - within));
}

/// A semi-Markov chain of held and moving stretches, solved by the forward-backward algorithm. Weights are logarithms.
class Chain {
public:
    Chain(const std::vector<StopOdds>& odds, const StopOptions& options)
        : odds_(&odds), options_(&options), held_(odds.size() + 1), before_(odds.size() + 1), after_(odds.size() + 2) {
        const auto count = static_cast<int>(odds.size());
        for (size_t i = 0; i < odds.size(); ++i) held_[i + 1] = held_[i] + options.held_weight * odds[i].held;
        for (int length = 0; length <= options.longest; ++length)
            lengths_.push_back(options.bias -
                               options.length_cost * std::log(std::max(length / options.usual_length, 1.0)));
        for (int end = 0; end < count; ++end) {
            double sum = at(before_, end);
            for (int start = std::max(end - options.longest, 0); start < end; ++start)
                sum = log_sum(sum, at(before_, start) + weight_of(start, end));
            before_[static_cast<size_t>(end) + 1] = sum;
        }
        for (int start = count - 1; start >= 0; --start) {
            double sum = at(after_, start + 1);
            for (int end = start + 1; end <= std::min(count, start + options.longest); ++end)
                sum = log_sum(sum, weight_of(start, end) + at(after_, end + 1));
            after_[static_cast<size_t>(start)] = sum;
        }
    }

    [[nodiscard]] double chance_of(int start, int end) const {
        const double odds = at(before_, start) + weight_of(start, end) + at(after_, end + 1) - after_.front();
        return odds < kNegligible ? 0 : std::exp(odds);
    }

private:
    template <typename Item>
    static const Item& at(const std::vector<Item>& items, int index) {
        return items[static_cast<size_t>(index)];
    }

    /// The video may start or end within a stop. That end has no odds, and the stop is never offered.
    [[nodiscard]] double weight_of(int start, int end) const {
        const float ends = (start > 0 ? at(*odds_, start).first_held : 0) +
                           (end < std::ssize(*odds_) ? at(*odds_, end).moves_again : 0);
        return options_->end_weight * ends + at(held_, end) - at(held_, start) + at(lengths_, end - start);
    }

    const std::vector<StopOdds>* odds_;
    const StopOptions* options_;
    std::vector<double> lengths_;  ///< Of a stop of each length.
    std::vector<double> held_;     ///< Summed from the first frame.
    std::vector<double> before_;   ///< Of all ways to cut the frames before this one, the last of which moves.
    std::vector<double> after_;    ///< Of all ways to cut the frames from this one on.
};

/// In samples, not frames.
struct Span {
    int start = 0;
    int end = 0;
    double chance = 0;
};

/// Each span that has any chance, in order of its start.
std::vector<Span> spans_of(const std::vector<StopOdds>& odds, const StopOptions& options) {
    constexpr double kLeastChance = 1e-4;
    const Chain chain(odds, options);
    const auto count = static_cast<int>(odds.size());
    std::vector<Span> spans;
    // The frame of contact has to be seen to move, which the first frame cannot.
    for (int start = 2; start < count; ++start) {
        for (int end = start + 1; end < std::min(count, start + options.longest + 1); ++end) {
            if (const double chance = chain.chance_of(start, end); chance > kLeastChance)
                spans.push_back({start, end, chance});
        }
    }
    return spans;
}

/// The stop's chances, with its `frames` still in samples.
Stop weigh(const Span& chosen, const std::vector<Span>& spans, const StopOptions& options) {
    Stop stop{{chosen.start, chosen.end}, chosen.end - chosen.start};
    const int middle = (chosen.start + chosen.end) / 2;
    for (auto span = std::ranges::lower_bound(spans, chosen.start - options.longest, {}, &Span::start);
         span != spans.end() && span->start <= chosen.end; ++span) {
        const int early = std::abs(span->start - chosen.start);
        const int late = std::abs(span->end - chosen.end);
        const bool is_near = early <= 1 && late <= 1;
        stop.exact += early + late == 0 ? span->chance : 0;
        stop.near += is_near ? span->chance : 0;
        stop.presence += is_near || (span->start <= middle && middle < span->end) ? span->chance : 0;
        stop.start_chance += early == 0 ? span->chance : 0;
        stop.end_chance += late == 0 ? span->chance : 0;
    }
    return stop;
}

std::vector<Stop> likeliest_stops(const std::vector<StopOdds>& odds, const StopOptions& options) {
    const std::vector<Span> spans = spans_of(odds, options);
    std::vector<Span> ranked = spans;
    std::ranges::stable_sort(ranked, std::greater{}, &Span::chance);
    std::vector<bool> is_taken(odds.size());
    std::vector<Stop> stops;
    for (const Span& span : ranked) {
        const auto first = is_taken.begin() + span.start;
        const auto last = is_taken.begin() + span.end;
        // The frame of contact moves, so two stops never touch.
        if (span.chance < options.least_end || std::find(first - 1, last + 1, true) != last + 1) continue;
        const Stop stop = weigh(span, spans, options);
        if (stop.presence < options.least_presence) continue;
        std::fill(first, last, true);
        stops.push_back(stop);
    }
    return stops;
}

/// The mean of one of the odds over the samples.
template <typename Odd>
double mean_over(const std::vector<StopOdds>& odds, Stretch samples, Odd odd) {
    const auto add = [&](double sum, const StopOdds& at) { return sum + odd(at); };
    return std::accumulate(odds.begin() + samples.start, odds.begin() + samples.end, 0.0, add) /
           (samples.end - samples.start);
}

/// The model loses sight of a hit after about 40 samples. A hold that it starts and does not end lasts until the fight
/// moves, and is never sure, since a pause after a hit looks the same.
void add_long_stops(const StopSeries& series, const std::vector<StopOdds>& odds, const StopOptions& options,
                    std::vector<Stop>& stops) {
    constexpr int kSeen = 24;          // Samples. The model ends any shorter stop itself.
    constexpr double kStillHeld = -2;  // The least mean log-odds of being held, through the first half of those.
    constexpr double kChance = 0.3;
    const auto count = static_cast<int>(odds.size());
    for (int start = 2; start + kSeen < count; ++start) {
        const auto held = [](const StopOdds& at) { return at.held; };
        if (odds[static_cast<size_t>(start)].first_held < -1 ||
            mean_over(odds, {start, start + kSeen / 2}, held) < kStillHeld)
            continue;
        const auto last = series.samples.begin() + std::min(start + options.longest, count);
        const auto moves = std::find_if(series.samples.begin() + start + kSeen - 4, last,
                                        [](const StopSample& at) { return at.change > kStillChange; });
        const auto end = static_cast<int>(moves - series.samples.begin());
        const auto overlaps = [&](const Stop& stop) { return stop.frames.start <= end && start <= stop.frames.end; };
        const auto is_better = [&](const Stop& stop) {
            return overlaps(stop) && (stop.samples >= kSeen || stop.exact > options.clear_stop);
        };
        if (moves == last || end <= start + kSeen || std::ranges::any_of(stops, is_better)) continue;
        std::erase_if(stops, overlaps);
        stops.push_back({{start, end}, end - start, kChance, kChance, 1, 1, kChance});
    }
    std::ranges::sort(stops, {}, [](const Stop& stop) { return stop.frames.start; });
}

void describe(Stop& stop, const StopSeries& series, const std::vector<StopOdds>& odds) {
    std::array<double, kFreezeNames.size()> kinds{};
    for (size_t kind = 0; kind < kinds.size(); ++kind)
        kinds[kind] = mean_over(odds, stop.frames, [&](const StopOdds& at) { return at.freeze[kind]; });
    stop.freeze = series.freeze.value_or(static_cast<Freeze>(std::ranges::max_element(kinds) - kinds.begin()));
    stop.has_spark = mean_over(odds, stop.frames, [](const StopOdds& at) { return at.spark; }) > 0;
    stop.has_shake = mean_over(odds, stop.frames, [](const StopOdds& at) { return at.shake; }) > 0;
    stop.confidence = confidence_of(stop, series.calibration);
    const StopSample& first = series.samples[static_cast<size_t>(stop.frames.start)];
    stop.place = first.fight;
    stop.frames = {first.frame, series.samples[static_cast<size_t>(stop.frames.end)].frame};
}

}  // namespace

Calibration calibration_terms(const Stop& stop) {
    constexpr int kLongEnough = 6;  // Samples. A shorter stop is more often a held pose, whatever the model says.
    return {1, log_odds((stop.exact + stop.near) / 2), std::log(std::clamp(stop.samples, 1, kLongEnough))};
}

double confidence_of(const Stop& stop, const Calibration& calibration) {
    const Calibration terms = calibration_terms(stop);
    return 1 / (1 + std::exp(-std::inner_product(terms.begin(), terms.end(), calibration.begin(), 0.0)));
}

std::vector<Stop> find_stops(const StopSeries& series, size_t view, const StopOptions& options) {
    const std::vector<StopOdds>& fights = series.odds.front();
    const std::vector<StopOdds>& own = series.odds[view];
    std::vector<StopOdds> odds = fights;
    for (size_t i = 0; i < odds.size(); ++i) {
        for (const auto odd : {&StopOdds::held, &StopOdds::first_held, &StopOdds::moves_again})
            odds[i].*odd += options.own_share * (own[i].*odd - fights[i].*odd);
    }
    std::vector<Stop> stops = likeliest_stops(odds, options);
    add_long_stops(series, odds, options, stops);
    const auto held = [](const StopOdds& at) { return 1 / (1 + std::exp(-at.held)); };
    std::erase_if(stops, [&](const Stop& stop) {
        return mean_over(own, stop.frames, held) < options.not_its_own * mean_over(fights, stop.frames, held);
    });
    for (Stop& stop : stops) describe(stop, series, odds);
    std::erase_if(stops, [&](const Stop& stop) { return stop.confidence < options.least_confidence; });
    return stops;
}

}  // namespace framewise
