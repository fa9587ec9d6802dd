// Least-squares lines and parabolas through values over time.
#pragma once

#include <optional>
#include <vector>

namespace framewise {

struct Sample {
    double seconds = 0;
    double value = 0;
};

/// A least-squares line or parabola, about the mean of its samples' times.
struct PolynomialFit {
    double centre = 0;
    double value = 0;  ///< At the centre, as is the slope.
    double slope = 0;
    double acceleration = 0;

    [[nodiscard]] double at(double seconds) const {
        const double since = seconds - centre;
        return value + since * (slope + since * acceleration / 2);
    }
};

/// Empty for fewer than two distinct times.
[[nodiscard]] std::optional<PolynomialFit> fit_line(const std::vector<Sample>& samples);
/// Empty for fewer than three distinct times.
[[nodiscard]] std::optional<PolynomialFit> fit_parabola(const std::vector<Sample>& samples);

}  // namespace framewise
