#pragma once

#include "locomotion/check/stage.h"

namespace framewise {

struct Measurement {
    std::optional<double> value{};
    std::string why{};                 ///< Why there is none, or why it is only a bound.
    bool is_least = false;             ///< The engine's value is at least this.
    bool is_beyond_the_trace = false;  ///< The trace cannot settle it, as where an optional part is left out.

    [[nodiscard]] static Measurement none(std::string why) { return {std::nullopt, std::move(why)}; }
};

struct Probe {
    Trial trial;
    double size = 0;  ///< In a sweep, that of the obstacle.
    Trace trace{};
};

using Probes = std::vector<Probe>;

/// How one value is measured: trials, and what is read off their traces.
struct Gauge {
    double resolution = 0;  ///< The least error that it can show, in the value's unit.
    Probes probes;
    std::function<Measurement(const Probes&)> read;
    /// A sweep's next probes, given those so far.
    std::function<Probes(const Probes&)> refine{};
    /// The share of its resolution by which two measurements of one engine, at one rate, may differ.
    double repeatability = 0.125;
};

/// What a trace of single-precision positions can resolve, as a share of a fitted value.
constexpr double kFitResolution = 0.002;

/// Each is for the fields of its own family of figures. Any may throw `NoRoom`.
[[nodiscard]] Gauge motion_gauge(const Stage& stage, const FieldSpec& field);
[[nodiscard]] Gauge sweep_gauge(const Stage& stage, const FieldSpec& field);
[[nodiscard]] Gauge stamina_gauge(const Stage& stage, const FieldSpec& field);
/// For the two sweeps that are of a press's timing.
[[nodiscard]] Gauge timing_gauge(const Stage& stage, const FieldSpec& field);

/// The height gained by pushing into a wall that is not climbable.
[[nodiscard]] Gauge unclimbable_wall_gauge(const Stage& stage, const Action& climb);
/// The seconds that the course takes from a flying start.
[[nodiscard]] Gauge course_gauge(const Stage& stage, const Course& course);

}  // namespace framewise
