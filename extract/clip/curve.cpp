#include "extract/clip/curve.h"

#include <algorithm>
#include <cmath>

namespace framewise {
namespace {

/// A moment this near a key is on it. Otherwise rounding could leave a stepped curve a whole step short at a clip's
/// end.
constexpr double kSameMoment = 1e-6;

double bezier(double a, double b, double c, double d, double u) {
    const double v = 1 - u;
    return v * v * v * a + 3 * v * v * u * b + 3 * v * u * u * c + u * u * u * d;
}

/// The curve's parameter at a share of the time between two keys. They are equal unless the tangents are weighted.
double parameter_at(double share, double out_weight, double in_weight) {
    constexpr Keyframe kUnweighted;
    if (out_weight == kUnweighted.out_weight && in_weight == kUnweighted.in_weight) return share;
    constexpr int kHalvings = 40;
    double low = 0;
    double high = 1;
    for (int i = 0; i < kHalvings; ++i) {
        const double middle = (low + high) / 2;
        (bezier(0, out_weight, 1 - in_weight, 1, middle) < share ? low : high) = middle;
    }
    return low;
}

double between(const Keyframe& a, const Keyframe& b, double seconds) {
    const double span = b.seconds - a.seconds;
    const double share = std::max(0.0, (seconds - a.seconds) / span);
    if (a.interpolation == Interpolation::Linear) return std::lerp(a.value, b.value, share);
    if (a.interpolation == Interpolation::Hold) return a.value;
    if (a.interpolation == Interpolation::HoldNext) return seconds - a.seconds > kSameMoment ? b.value : a.value;
    return bezier(a.value, a.value + a.out_slope * a.out_weight * span, b.value - b.in_slope * b.in_weight * span,
                  b.value, parameter_at(share, a.out_weight, b.in_weight));
}

double held_at(const Curve& curve, double seconds) {
    if (const auto i = curve.segment_at(seconds)) return between(curve.keys[*i], curve.keys[*i + 1], seconds);
    return seconds < curve.keys.front().seconds ? curve.keys.front().value : curve.keys.back().value;
}

/// The slope with which the curve leaves its keys at that end.
double end_slope(const Curve& curve, bool is_after) {
    const Keyframe& a = curve.keys[is_after ? curve.keys.size() - 2 : 0];
    const Keyframe& b = *(&a + 1);
    if (a.interpolation == Interpolation::Cubic) return is_after ? b.in_slope : a.out_slope;
    return a.interpolation == Interpolation::Linear ? (b.value - a.value) / (b.seconds - a.seconds) : 0;
}

double extrapolated(const Curve& curve, double seconds) {
    using Kind = Extrapolation::Kind;
    const Keyframe& first = curve.keys.front();
    const Keyframe& last = curve.keys.back();
    const bool is_after = seconds > last.seconds;
    const Keyframe& end = is_after ? last : first;
    const auto [kind, most_cycles] = is_after ? curve.after : curve.before;
    const double period = last.seconds - first.seconds;
    if (kind == Kind::Hold || period <= 0 || most_cycles <= 0) return end.value;
    if (kind == Kind::Linear) return end.value + end_slope(curve, is_after) * (seconds - end.seconds);

    const double periods_out = std::min(std::abs(seconds - end.seconds) / period, most_cycles);
    const double cycle = (is_after ? 1 : -1) * std::ceil(periods_out - kSameMoment);
    double phase = (is_after ? 1 + periods_out : -periods_out) - cycle;
    if (kind == Kind::Oscillate && std::fmod(cycle, 2) != 0) phase = 1 - phase;
    const double offset = kind == Kind::CycleWithOffset ? cycle * (last.value - first.value) : 0;
    return held_at(curve, first.seconds + phase * period) + offset;
}

}  // namespace

std::optional<TimeSpan> hull(std::optional<TimeSpan> a, std::optional<TimeSpan> b) {
    if (!a || !b) return a ? a : b;
    return TimeSpan{std::min(a->start, b->start), std::max(a->stop, b->stop)};
}

double Curve::at(double seconds) const {
    if (keys.empty()) return 0;
    const bool is_outside = seconds < keys.front().seconds || seconds > keys.back().seconds;
    return is_outside ? extrapolated(*this, seconds) : held_at(*this, seconds);
}

std::optional<size_t> Curve::segment_at(double seconds) const {
    const auto next = std::ranges::upper_bound(keys, seconds + kSameMoment, {}, &Keyframe::seconds);
    if (next == keys.begin() || next == keys.end()) return std::nullopt;
    return static_cast<size_t>(next - keys.begin()) - 1;
}

bool Curve::is_in_order() const {
    return std::ranges::all_of(keys, [](const Keyframe& key) { return std::isfinite(key.seconds); }) &&
           std::ranges::is_sorted(keys, {}, &Keyframe::seconds);
}

bool Curve::varies() const {
    return keys.size() > 1 && std::ranges::any_of(keys, [&](const Keyframe& key) {
               return key.value != keys.front().value || key.out_slope != 0;
           });
}

std::optional<TimeSpan> span_of(std::span<const Curve> curves) {
    constexpr double kEndless = std::numeric_limits<double>::infinity();
    std::optional<TimeSpan> span;
    for (const Curve& curve : curves) {
        if (curve.keys.size() < 2) continue;
        span =
            hull(span, TimeSpan{curve.before.kind == Extrapolation::Kind::Hold ? curve.keys.front().seconds : -kEndless,
                                curve.after.kind == Extrapolation::Kind::Hold ? curve.keys.back().seconds : kEndless});
    }
    return span;
}

}  // namespace framewise
