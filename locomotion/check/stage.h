#pragma once

#include <stdexcept>

#include "core/profile.h"
#include "core/signals/body_path.h"
#include "engine/trial.h"
#include "locomotion/check/plausibility.h"
#include "measure/motion/path_figure.h"

namespace framewise {

constexpr Vec3 kAhead{0, 0, -1};

/// The expected values leave no room for a trial, for the reason that it gives.
struct NoRoom : std::runtime_error {
    using std::runtime_error::runtime_error;
};

void require_room(bool holds, const char* obstacle);

/// Adds an input, which must come no earlier than the others.
void add_input(Trial& trial, int step, const ScriptInput& input);
/// The action's first input, or none.
[[nodiscard]] ScriptInput first_input(const Action& action);

/// A trial in which the body keeps one speed from `from` to `to` seconds.
struct SteadyTrial {
    Trial trial;
    double from = 0;
    double to = 0;
};

/// A script as a trial, with the moments at which it begins and lets go.
struct ScriptedTrial {
    Trial trial;
    PathContext context;
};

/// Lays out one body's trials so that they would show its expected values. It knows those by action and figure, and
/// never by a field's name. Any of this may throw `NoRoom`.
struct Stage {
    const Profile* profile = nullptr;
    std::string body;
    FieldValues expected;
    double step = 0;

    [[nodiscard]] const Action& action_of(const FieldSpec& field) const { return *profile->find_action(field.action); }
    /// The action that leads into this one; null if none does.
    [[nodiscard]] const Action* before(const Action& action) const { return profile->find_action(action.after); }

    /// The field's expected value, or a typical one where it has none.
    [[nodiscard]] double operator[](const FieldSpec& field) const;
    /// That of the first field of this figure. With no such value it is `otherwise`, or else a typical one.
    [[nodiscard]] double any(FigureKind figure, std::optional<double> otherwise = {}) const;
    /// That of the action's field of this figure; `otherwise` if it has no such field.
    [[nodiscard]] double of(const Action* action, FigureKind figure, double otherwise = 0) const;
    /// Whichever gravity the profile has, the fall's first.
    [[nodiscard]] double gravity() const { return any(FigureKind::FallGravity, any(FigureKind::Gravity)); }
    /// The gait in which the body comes up to the action's obstacle; null for a plain move ahead.
    [[nodiscard]] const Action* approach_to(const Action& action) const;
    [[nodiscard]] double approach_speed(const Action& action) const;

    [[nodiscard]] int steps(double seconds) const;

    /// On a floor at height 0 that is wide enough for that speed, from the origin.
    [[nodiscard]] Trial on_floor(const std::string& name, std::vector<std::string> needs, double seconds,
                                 double speed = 0) const;
    /// Far out of the body's depth.
    [[nodiscard]] Trial afloat(const std::string& name, std::vector<std::string> needs, double seconds) const;
    /// On its approach from the first step, with time to cover `metres` beyond the run-up twice over.
    [[nodiscard]] Trial running(const std::string& name, const Action& action, double metres) const;
    /// The same into a wall, with `seconds` to spend on it.
    [[nodiscard]] Trial at_wall(const std::string& name, const Action& action, double seconds) const;
    /// Hanging on a wall, and then the action's input, after `kHangSeconds`.
    [[nodiscard]] Trial from_a_hang(const Action& action) const;
    /// In the action's setting. The steady part is shorter than `seconds` if the stamina would not last.
    [[nodiscard]] SteadyTrial steady(const Action& action, double seconds = 1.5) const;
    /// The action's inputs at their times, after `lead_seconds` of none. With `lets_go`, it ends in a stop.
    [[nodiscard]] ScriptedTrial scripted(const Action& action, double lead_seconds = 0, bool lets_go = false) const;

    /// How far ahead of the start an obstacle's face is.
    [[nodiscard]] double run_up() const { return any(FigureKind::CapsuleRadius) + 0.7; }
    /// A block whose near face is at the end of the run-up.
    [[nodiscard]] WorldBox block(double bottom, double top, double depth) const;
    /// A ramp that rises from the floor at the end of the run-up.
    [[nodiscard]] WorldBox ramp(double angle, double length) const;

    /// The start, at 0 s, and then each sample.
    [[nodiscard]] BodyPath path_of(const Trial& trial, const Trace& trace) const;

    [[nodiscard]] BodyLimits limits() const;
};

constexpr double kHangSeconds = 0.7;

}  // namespace framewise
