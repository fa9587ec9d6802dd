#include "measure/path/polynomial_fit.h"

#include <array>

namespace framewise {
namespace {

/// Means of t^k and of t^k * value, with t counted from the centre.
struct Moments {
    double centre = 0;
    std::array<double, 5> time{};
    std::array<double, 3> value{};
};

Moments moments_of(const std::vector<Sample>& samples) {
    const auto count = static_cast<double>(samples.size());
    Moments moments;
    for (const Sample& sample : samples) moments.centre += sample.seconds / count;
    for (const Sample& sample : samples) {
        double power = 1 / count;
        for (size_t k = 0; k < moments.time.size(); ++k) {
            moments.time[k] += power;
            if (k < moments.value.size()) moments.value[k] += power * sample.value;
            power *= sample.seconds - moments.centre;
        }
    }
    return moments;
}

}  // namespace

std::optional<PolynomialFit> fit_line(const std::vector<Sample>& samples) {
    const auto [centre, t, v] = moments_of(samples);
    if (samples.size() < 2 || t[2] <= 0) return std::nullopt;
    return PolynomialFit{centre, v[0], v[1] / t[2], 0};
}

std::optional<PolynomialFit> fit_parabola(const std::vector<Sample>& samples) {
    const auto [centre, t, v] = moments_of(samples);
    if (samples.size() < 3 || t[2] <= 0) return std::nullopt;
    // What is left of t squared once a line is taken out of it.
    const double curvature = t[4] - t[2] * t[2] - t[3] * t[3] / t[2];
    if (curvature <= 0) return std::nullopt;
    const double square = (v[2] - t[2] * v[0] - t[3] * v[1] / t[2]) / curvature;
    return PolynomialFit{centre, v[0] - square * t[2], (v[1] - square * t[3]) / t[2], 2 * square};
}

}  // namespace framewise
