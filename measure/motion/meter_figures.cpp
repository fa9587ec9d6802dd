#include "measure/motion/meter_figures.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "core/statistics.h"
#include "core/text.h"
#include "measure/motion/meter_trend.h"
#include "measure/motion/samples.h"

namespace framewise {
namespace {

class MeterReader {
public:
    MeterReader(const MeterSeries& meter, double full, const std::vector<double>& seconds, int first, int last,
                const MeterFigureOptions& options)
        : all_(meter_samples(meter, full, seconds, options)),
          full_(full),
          pixel_(full / meter.length),
          scale_error_(meter.length_error / meter.length),
          from_(seconds[static_cast<size_t>(first)]),
          to_(seconds[static_cast<size_t>(last)]),
          options_(options) {
        samples_ = between(all_, from_, to_);
        noise_ = noise_of(samples_);
        lumps_ = find_lumps(samples_, least_lump());
    }

    [[nodiscard]] bool is_seen() const { return samples_.size() >= options_.least_samples; }

    [[nodiscard]] Figures strokes(std::optional<FigureKind> rate) const {
        if (!comes_in_strokes()) {
            const std::optional<Ramp> ramp = find_ramp(samples_, lumps_);
            return Figures::none(ramp && changes(*ramp) && ramp->line.slope < 0
                                     ? fmt::format("the meter drains smoothly, by {} a second, and not in strokes",
                                                   number_text(-ramp->line.slope, 2))
                                     : "these frames hold fewer than two even strokes");
        }
        std::vector<Sample> times;
        std::vector<Sample> levels;
        std::vector<Sample> fit;
        for (size_t i = 0; i <= lumps_.size(); ++i) {
            const double start = i == 0 ? from_ : lumps_[i - 1].seconds;
            const double end = i == lumps_.size() ? to_ : lumps_[i].seconds;
            if (i > 0) times.push_back({static_cast<double>(i), start});
            levels.push_back({static_cast<double>(i), level_between(start, end)});
            fit.insert(fit.end(), {{start, levels.back().value}, {end, levels.back().value}});
        }
        const auto count = static_cast<double>(lumps_.size());
        const PolynomialFit timing = *fit_line(times);
        const PolynomialFit stairs = *fit_line(levels);
        const double period = timing.slope;
        const double cost = -stairs.slope;
        const double frame =
            (samples_.back().seconds - samples_.front().seconds) / static_cast<double>(samples_.size() - 1);
        const double period_error = (frame / 2 + scatter_about(timing, times)) / (count - 1);
        const double cost_error = std::hypot(
            (pixel_ * options_.level_error_share + scatter_about(stairs, levels)) / count, scale_error_ * cost);
        const std::string remark =
            fmt::format("in {} strokes of {}, {} s apart", lumps_.size(), number_text(cost, 2), number_text(period, 3));
        if (rate)
            return {{{*rate,
                      Estimate::around(cost / period,
                                       kSigmas * std::hypot(cost_error, cost * period_error / period) / period),
                      remark, Plotted::Fill, fit}}};
        return {{{FigureKind::StrokeCost, Estimate::around(cost, kSigmas * cost_error), remark, Plotted::Fill, fit},
                 {FigureKind::StrokeSeconds, Estimate::around(period, kSigmas * period_error), remark, Plotted::Fill,
                  fit}}};
    }

    /// With `may_be_free`, a meter that holds still is a cost of nothing, and not a stretch in which the body rested.
    [[nodiscard]] Figures rate(FigureKind kind, bool may_be_free) const {
        if (comes_in_strokes()) return strokes(kind);
        const bool is_refill = kind == FigureKind::RefillPerSecond;
        // A meter that is empty, or full, stops whatever the action does.
        std::vector<Sample> free = samples_;
        std::erase_if(free, [&](const Sample& sample) {
            return sample.value < options_.rate_empty_pixels * pixel_ || (is_refill && sample.value > full_ - pixel_);
        });
        const std::optional<Ramp> ramp = find_ramp(free, lumps_);
        if (!ramp) return Figures::none("the meter is empty or full throughout these frames");
        if (may_be_free && !is_refill && !changes(*ramp) && lumps_.empty()) {
            const double level = median(values_of(free));
            const double seconds = free.back().seconds - free.front().seconds;
            const double most = std::max(level_between(from_, from_ + seconds * options_.end_share) -
                                             level_between(to_ - seconds * options_.end_share, to_),
                                         0.0) +
                                pixel_ / 2;
            return {{{kind,
                      {0, 0, most / seconds},
                      fmt::format("nothing drains in {} s", number_text(seconds, 1)),
                      Plotted::Fill,
                      {{from_, level}, {to_, level}}}}};
        }
        const double value = is_refill ? ramp->line.slope : -ramp->line.slope;
        if (!changes(*ramp) || value <= 0)
            return Figures::none(
                fmt::format("the meter does not {} evenly in these frames", is_refill ? "refill" : "drain"));
        const double error = std::hypot(ramp->error, scale_error_ * value,
                                        pixel_ * options_.level_error_share / (ramp->to - ramp->from));
        if (kSigmas * error > value * options_.most_error_share)
            return Figures::none("the meter is read too unevenly in these frames; check its box, or record for longer");
        const auto shown = [&](double seconds) {
            double level = ramp->line.at(seconds);
            for (const Lump& lump : lumps_) level -= lump.seconds < seconds ? lump.size : 0;
            return Sample{seconds, level};
        };
        std::vector<Sample> fit;
        for (const Sample& sample : between(free, ramp->from, ramp->to)) fit.push_back(shown(sample.seconds));
        Figures figures{{{kind, Estimate::around(value, kSigmas * error),
                          fmt::format("smooth, for {} s", number_text(ramp->to - ramp->from, 2)), Plotted::Fill, fit}}};
        if (is_refill) add_delay(*ramp, figures);
        return figures;
    }

    [[nodiscard]] Figures lump(FigureKind kind) const {
        std::vector<Lump> lumps = lumps_;
        // A meter that hides when full first shows with the cost already paid.
        const bool appears =
            samples_.front().seconds > from_ + options_.appearing_seconds &&
            (samples_.front().seconds == all_.front().seconds || was_full_before(samples_.front().seconds));
        const double first_level =
            level_between(samples_.front().seconds, samples_.front().seconds + options_.brief_seconds);
        if (lumps.empty() && appears && full_ - first_level > least_lump())
            lumps.push_back({samples_.front().seconds, full_ - first_level});
        if (lumps.empty())
            return Figures::none(
                "the meter makes no sudden drop in these frames; start them a moment before the action");
        const Lump largest = std::ranges::max(lumps, {}, &Lump::size);
        const double after =
            level_between(largest.seconds + options_.brief_seconds, largest.seconds + options_.level_seconds);
        if (after < options_.empty_pixels * pixel_)
            return Figures::none("the meter empties, so the cost may be more than it shows");
        const double error = std::hypot(pixel_ / 2, scale_error_ * largest.size, 2 * noise_);
        return {{{kind,
                  Estimate::around(largest.size, kSigmas * error),
                  "one sudden drop",
                  Plotted::Fill,
                  {{largest.seconds, after + largest.size}, {largest.seconds, after}}}}};
    }

private:
    [[nodiscard]] double least_lump() const {
        return std::max(options_.least_change_pixels * pixel_, options_.least_lump_sigmas * noise_);
    }
    [[nodiscard]] bool changes(const Ramp& ramp) const {
        return std::abs(ramp.line.slope) * (ramp.to - ramp.from) >
               std::max(options_.least_change_pixels * pixel_, options_.least_ramp_sigmas * noise_);
    }

    [[nodiscard]] double level_between(double from, double to) const {
        return median(values_of(between(all_, from, to)));
    }

    [[nodiscard]] bool was_full_before(double seconds) const {
        return (std::ranges::lower_bound(all_, seconds, {}, &Sample::seconds) - 1)->value > options_.full_share * full_;
    }

    /// Lumps that are most of the drain, and that come evenly.
    [[nodiscard]] bool comes_in_strokes() const {
        double sum = 0;
        std::vector<double> gaps;
        for (size_t i = 0; i < lumps_.size(); ++i) {
            sum += lumps_[i].size;
            if (i > 0) gaps.push_back(lumps_[i].seconds - lumps_[i - 1].seconds);
        }
        const double drained =
            level_between(samples_.front().seconds, samples_.front().seconds + options_.level_seconds) -
            level_between(samples_.back().seconds - options_.level_seconds, samples_.back().seconds);
        return !gaps.empty() && sum > options_.stroke_share * drained &&
               std::ranges::max(gaps) < options_.stroke_evenness * std::ranges::min(gaps);
    }

    /// From the end of the last cost, if the meter is seen to hold still from then until it refills.
    void add_delay(const Ramp& refill, Figures& figures) const {
        std::vector<Sample> before;
        std::ranges::copy_if(all_, std::back_inserter(before), [&](const Sample& sample) {
            return sample.seconds < refill.from + options_.level_seconds;
        });
        // Back down the refill to the level that it left, and along that to where the meter came down to it.
        const auto off_the_line = std::find_if(before.rbegin(), before.rend(), [&](const Sample& sample) {
            return sample.value - refill.line.at(sample.seconds) > options_.off_ramp_pixels * pixel_;
        });
        if (off_the_line == before.rend()) return;
        const double floor = level_between(off_the_line->seconds - options_.wait_level_seconds, off_the_line->seconds);
        const auto above = std::find_if(off_the_line, before.rend(), [&](const Sample& sample) {
            return level_between(sample.seconds - options_.brief_seconds, sample.seconds) >
                   floor + options_.cost_pixels * pixel_;
        });
        if (above == before.rend() || floor < options_.empty_pixels * pixel_ ||
            off_the_line->seconds - above->seconds < options_.shortest_wait)
            return;
        std::vector<Sample> cost;
        std::ranges::copy_if(before, std::back_inserter(cost), [&](const Sample& sample) {
            return sample.seconds > above->seconds - options_.cost_seconds && sample.seconds <= above->seconds;
        });
        const std::optional<PolynomialFit> drain = fit_line(cost);
        const bool is_a_lump = (above - 1)->value < floor + pixel_;
        if (!is_a_lump && (!drain || drain->slope >= 0)) return;
        const double ended = is_a_lump ? (above - 1)->seconds : drain->centre + (floor - drain->value) / drain->slope;
        const double began = refill.line.centre + (floor - refill.line.value) / refill.line.slope;
        const double error = (above - 1)->seconds - above->seconds + pixel_ / refill.line.slope +
                             (is_a_lump ? options_.brief_seconds : pixel_ / -drain->slope);
        if (began - ended > options_.least_delay_errors * error)
            figures.all.push_back({FigureKind::RefillDelay,
                                   Estimate::around(began - ended, error),
                                   "from the last cost",
                                   Plotted::Fill,
                                   {{ended, floor}, {began, floor}}});
    }

    std::vector<Sample> all_;
    std::vector<Sample> samples_;
    std::vector<Lump> lumps_;
    double full_;
    double pixel_;  ///< What one pixel of the meter holds.
    double scale_error_;
    double from_;
    double to_;
    double noise_ = 0;
    const MeterFigureOptions& options_;
};

}  // namespace

std::vector<Sample> meter_samples(const MeterSeries& meter, double full, const std::vector<double>& seconds,
                                  const MeterFigureOptions& options) {
    std::vector<Sample> seen;
    for (size_t i = 0; i < meter.frames.size(); ++i) {
        if (meter.frames[i].fill) seen.push_back({seconds[i], *meter.frames[i].fill * full});
    }
    // A median keeps a true step, and passes over a misreading that lasts a few frames.
    std::vector<Sample> samples;
    for (size_t i = 0; i < seen.size(); ++i) {
        const auto reach = static_cast<std::ptrdiff_t>(std::min({options.spike_frames, i, seen.size() - 1 - i}));
        const auto at = seen.begin() + static_cast<std::ptrdiff_t>(i);
        if (std::abs(at->value - median(values_of({at - reach, at + reach + 1}))) <= options.spike_share * full)
            samples.push_back(*at);
    }
    return samples;
}

Figures read_meter(const FilmedAction& action, int first, int last, const MeterSeries& meter, double full,
                   const std::vector<double>& seconds, const MeterFigureOptions& options) {
    if (!meter.failure.empty()) return Figures::none(meter.failure);
    const MeterReader reader(meter, full, seconds, first, last, options);
    if (!reader.is_seen())
        return Figures::none("the meter does not show in these frames; if it hides when full, spend some of it first");
    const bool refills = action.shows(FigureKind::RefillPerSecond) || action.shows(FigureKind::RefillDelay);
    if (!refills && !action.shows(FigureKind::CostPerSecond))
        return action.shows(FigureKind::Cost) ? reader.lump(FigureKind::Cost) : reader.strokes({});
    Figures figures = reader.rate(refills ? FigureKind::RefillPerSecond : FigureKind::CostPerSecond, action.is_idle);
    if (action.shows(FigureKind::Cost) && figures.failure.empty())
        std::ranges::copy(reader.lump(FigureKind::Cost).all, std::back_inserter(figures.all));
    return figures;
}

}  // namespace framewise
