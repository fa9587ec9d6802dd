// Splits a meter's level over time into lumps and a ramp. A lump is a sudden drop, such as a dash's cost. A ramp is an
// even rise or fall, such as a sprint's drain.
#pragma once

#include <optional>
#include <vector>

#include "measure/path/polynomial_fit.h"

namespace framewise {

struct Lump {
    double seconds = 0;
    double size = 0;
};

struct Ramp {
    double from = 0;  ///< Seconds.
    double to = 0;
    PolynomialFit line{};
    double error = 0;  ///< Of its slope: one standard deviation.
};

/// One standard deviation of a single sample, from the second differences.
[[nodiscard]] double noise_of(const std::vector<Sample>& meter);

/// On screen, a sudden cost takes up to this long to be drawn.
constexpr double kLumpSeconds = 0.1;

struct MeterTrendOptions {
    /// Times a lump's duration, each side of it, that a line is fitted over. Longer would take in the next stroke.
    double fit_lump_times = 2.5;
    /// A lump may be drawn over this many frames, so one frame must show that part of it.
    double frames_per_lump = 3;
    /// The share of its size that must show between the frames next to it, and not only between the two lines.
    double least_sudden_share = 0.6;
    /// Candidates within this many durations are one lump.
    double same_lump_times = 2;
    /// A later one of them gives its time only if it is this many times larger.
    double better_lump_ratio = 1.2;
    /// Samples that a ramp needs, for a robust line.
    size_t least_samples = 6;
    /// It also needs one part in this many of all the samples.
    size_t shortest_ramp_divisor = 8;
    /// Places tried for each of its ends. The cost goes by the square.
    size_t places_tried = 24;
    /// A ramp between two still levels must cut the error to this share of one line's, or it is fitting noise.
    double plateau_gain = 0.8;
    /// Standard deviations from the line beyond which a sample is misread.
    double outlier_sigmas = 3;
};

/// Drops of at least `least` that take no more than `most_seconds`.
[[nodiscard]] std::vector<Lump> find_lumps(const std::vector<Sample>& meter, double least,
                                           double most_seconds = kLumpSeconds, const MeterTrendOptions& options = {});

/// The stretch of even change between the levels that the meter holds before it and after. Lumps are taken out first.
[[nodiscard]] std::optional<Ramp> find_ramp(std::vector<Sample> meter, const std::vector<Lump>& lumps,
                                            const MeterTrendOptions& options = {});

}  // namespace framewise
