#include "measure/motion/meter_trend.h"

#include <algorithm>
#include <cmath>

#include "core/statistics.h"
#include "measure/motion/samples.h"

namespace framewise {
namespace {

/// The quantile of absolute errors that is one standard deviation of a normal distribution.
constexpr double kOneSigmaQuantile = 0.68;

/// Theil's line: the median slope of pairs half the samples apart, which a few misread frames do not move.
PolynomialFit robust_line(const std::vector<Sample>& samples) {
    std::vector<double> slopes;
    const size_t half = (samples.size() + 1) / 2;
    for (size_t i = 0; i + half < samples.size(); ++i)
        slopes.push_back((samples[i + half].value - samples[i].value) /
                         (samples[i + half].seconds - samples[i].seconds));
    PolynomialFit line{samples[samples.size() / 2].seconds, 0, median(slopes)};
    std::vector<double> offsets;
    for (const Sample& sample : samples) offsets.push_back(sample.value - line.at(sample.seconds));
    line.value = median(offsets);
    return line;
}

/// The sum of the distances from a meter that holds still, follows the line from `from` to `to`, and holds again.
double absolute_error(const std::vector<Sample>& meter, const PolynomialFit& line, double from, double to) {
    double sum = 0;
    for (const Sample& sample : meter) sum += std::abs(sample.value - line.at(std::clamp(sample.seconds, from, to)));
    return sum;
}

}  // namespace

double noise_of(const std::vector<Sample>& meter) {
    std::vector<double> second_differences;
    for (size_t i = 2; i < meter.size(); ++i)
        second_differences.push_back(std::abs(meter[i].value - 2 * meter[i - 1].value + meter[i - 2].value));
    return quantile(second_differences, kOneSigmaQuantile) / std::sqrt(6.0);
}

std::vector<Lump> find_lumps(const std::vector<Sample>& meter, double least, double most_seconds,
                             const MeterTrendOptions& options) {
    const double beside = options.fit_lump_times * most_seconds;
    std::vector<Lump> candidates;
    for (size_t i = 1; i < meter.size(); ++i) {
        const double seconds = (meter[i - 1].seconds + meter[i].seconds) / 2;
        const double reach = std::max(most_seconds, meter[i].seconds - meter[i - 1].seconds) / 2;
        const std::vector<Sample> before = between(meter, seconds - reach - beside, seconds - reach + 1e-6);
        const std::vector<Sample> after = between(meter, seconds + reach - 1e-6, seconds + reach + beside);
        if (before.size() < 2 || after.size() < 2 ||
            meter[i - 1].value - meter[i].value < least / options.frames_per_lump || reach > beside)
            continue;
        const PolynomialFit lead_in = robust_line(before);
        const double size = lead_in.at(seconds) - robust_line(after).at(seconds);
        const double sudden =
            before.back().value - after.front().value + lead_in.slope * (after.front().seconds - before.back().seconds);
        if (size < least || sudden < options.least_sudden_share * size) continue;
        if (candidates.empty() || seconds - candidates.back().seconds > options.same_lump_times * most_seconds)
            candidates.push_back({seconds, size});
        if (size > options.better_lump_ratio * candidates.back().size) candidates.back() = {seconds, size};
    }
    return candidates;
}

std::optional<Ramp> find_ramp(std::vector<Sample> meter, const std::vector<Lump>& lumps,
                              const MeterTrendOptions& options) {
    for (const Lump& lump : lumps) {
        std::erase_if(meter,
                      [&](const Sample& sample) { return std::abs(sample.seconds - lump.seconds) < kLumpSeconds; });
        for (Sample& sample : meter) sample.value += sample.seconds > lump.seconds ? lump.size : 0;
    }
    if (meter.size() < options.least_samples) return std::nullopt;
    Ramp best{meter.front().seconds, meter.back().seconds, robust_line(meter)};
    double least = options.plateau_gain * absolute_error(meter, best.line, best.from, best.to);
    for (size_t i = 0; i < options.places_tried * options.places_tried; ++i) {
        const size_t first = i / options.places_tried * meter.size() / options.places_tried;
        const size_t after = (i % options.places_tried + 1) * meter.size() / options.places_tried;
        if (after < first + std::max(options.least_samples, meter.size() / options.shortest_ramp_divisor)) continue;
        const std::vector<Sample> part(meter.begin() + static_cast<std::ptrdiff_t>(first),
                                       meter.begin() + static_cast<std::ptrdiff_t>(after));
        const PolynomialFit line = robust_line(part);
        if (const double cost = absolute_error(meter, line, part.front().seconds, part.back().seconds); cost < least) {
            least = cost;
            best = {part.front().seconds, part.back().seconds, line};
        }
    }
    std::vector<Sample> inside = between(meter, best.from, best.to);
    std::vector<double> residuals;
    for (const Sample& sample : inside) residuals.push_back(std::abs(sample.value - best.line.at(sample.seconds)));
    const double scatter = quantile(residuals, kOneSigmaQuantile);
    std::erase_if(inside, [&](const Sample& sample) {
        return std::abs(sample.value - best.line.at(sample.seconds)) > options.outlier_sigmas * scatter + 1e-9;
    });
    best.line = fit_line(inside).value_or(best.line);
    // The standard error of a slope. Errors last for several frames, so each tenth of a second counts as one sample.
    const double seconds = best.to - best.from;
    best.error = scatter * std::sqrt(12 / std::max(seconds / kLumpSeconds, 1.0)) / seconds;
    return best;
}

}  // namespace framewise
