// One number over time, as every animation format keeps it: keys, and a rule for what lies between two of them.
#pragma once

#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace framewise {

struct TimeSpan {
    double start = 0;
    double stop = 0;
};

/// The shortest span that holds both. Either may be empty.
[[nodiscard]] std::optional<TimeSpan> hull(std::optional<TimeSpan> a, std::optional<TimeSpan> b);

/// How a key leads to the next.
enum class Interpolation { Cubic, Linear, Hold, HoldNext };

struct Keyframe {
    double seconds = 0;
    double value = 0;
    double in_slope = 0;  ///< A second.
    double out_slope = 0;
    double in_weight = 1.0 / 3;  ///< How far the tangent reaches, as a share of the time to the neighbouring key.
    double out_weight = 1.0 / 3;
    Interpolation interpolation = Interpolation::Cubic;
};

/// What a curve does before its first key, or after its last.
struct Extrapolation {
    enum class Kind { Hold, Linear, Cycle, CycleWithOffset, Oscillate };

    Kind kind = Kind::Hold;
    double cycles = std::numeric_limits<double>::infinity();  ///< After this many it holds.
};

struct Curve {
    std::vector<Keyframe> keys;  ///< In order of time.
    Extrapolation before{};
    Extrapolation after{};

    /// 0 if there are no keys.
    [[nodiscard]] double at(double seconds) const;
    /// The index of the key that leads into this moment. Empty before the first key, and from the last one on.
    [[nodiscard]] std::optional<size_t> segment_at(double seconds) const;
    [[nodiscard]] bool is_in_order() const;
    [[nodiscard]] bool varies() const;
};

/// From the first key to the last, over the curves that have two. Endless on a side that is extrapolated.
[[nodiscard]] std::optional<TimeSpan> span_of(std::span<const Curve> curves);

}  // namespace framewise
