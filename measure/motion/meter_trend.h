// A meter's level, taken apart into sudden drops and an even rise or fall.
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

/// One standard deviation of a single sample.
[[nodiscard]] double noise_of(const std::vector<Sample>& meter);

/// On screen, a sudden cost takes up to this long to be drawn.
constexpr double kLumpSeconds = 0.1;

/// Drops of at least `least` that take no more than `most_seconds`.
[[nodiscard]] std::vector<Lump> find_lumps(const std::vector<Sample>& meter, double least,
                                           double most_seconds = kLumpSeconds);

/// The stretch of even change between the levels that the meter holds before it and after. Lumps are taken out first.
[[nodiscard]] std::optional<Ramp> find_ramp(std::vector<Sample> meter, const std::vector<Lump>& lumps);

}  // namespace framewise
