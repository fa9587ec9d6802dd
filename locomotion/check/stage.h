#pragma once

#include <stdexcept>

#include "core/body_path.h"
#include "locomotion/check/plausibility.h"
#include "locomotion/check/trial.h"
#include "locomotion/table/profile.h"
#include "measure/motion/path_figures.h"

namespace framewise {

constexpr Vec3 kAhead{0, 0, -1};

/// The expected values leave no room for a trial, for the reason that it gives.
struct NoRoom : std::runtime_error {
    using std::runtime_error::runtime_error;
};

void require_room(bool holds, const char* obstacle);

/// A trial in which the body keeps one speed from `from` to `to` seconds.
struct SteadyTrial {
    Trial trial;
    Direction direction = Direction::Level;
    double from = 0;
    double to = 0;
};

/// Lays out one body's trials so that they would show its expected values. Any of this may throw `NoRoom`.
struct Stage {
    std::string body;
    FieldValues expected;
    double step = 0;

    double operator[](Field field) const { return expected.at(field); }
    [[nodiscard]] int steps(double seconds) const;

    /// On a floor at height 0 that is wide enough for that speed, from the origin.
    [[nodiscard]] Trial on_floor(const std::string& name, std::vector<std::string> needs, double seconds,
                                 double speed = 0) const;
    /// Far out of the body's depth.
    [[nodiscard]] Trial afloat(const std::string& name, std::vector<std::string> needs, double seconds) const;
    /// Running ahead from the first step, with time to cover `metres` beyond the run-up twice over.
    [[nodiscard]] Trial running(const std::string& name, std::vector<std::string> needs, double metres) const;
    /// The same into a wall, with `seconds` to spend on it.
    [[nodiscard]] Trial at_wall(const std::string& name, std::vector<std::string> needs, double seconds) const;
    /// Hanging on a wall, and then a jump, after `kHangSeconds`.
    [[nodiscard]] Trial climb_jump() const;
    /// For a speed field. The steady part is shorter than `seconds` if the stamina would not last.
    [[nodiscard]] SteadyTrial steady(Field speed, double seconds = 1.5) const;

    /// How far ahead of the start an obstacle's face is.
    [[nodiscard]] double run_up() const { return (*this)[Field::CapsuleRadius] + 0.7; }
    /// A block whose near face is at the end of the run-up.
    [[nodiscard]] WorldBox block(double bottom, double top, double depth) const;
    /// A ramp that rises from the floor at the end of the run-up.
    [[nodiscard]] WorldBox ramp(double angle, double length) const;

    [[nodiscard]] BodyLimits limits() const;

    /// The start, at 0 s, and then each sample.
    [[nodiscard]] BodyPath path_of(const Trial& trial, const Trace& trace) const;
};

constexpr double kHangSeconds = 0.7;

}  // namespace framewise
