// A trace set in its trial: for each step, the input in force and what the body is on, against or in.
#pragma once

#include "engine/trial.h"

namespace framewise {

struct TraceStep {
    double seconds = 0;  ///< At the end of the step.
    Vec3 position{};
    ControllerInput input{};
    bool is_on_ground = false;
    bool is_at_obstacle = false;  ///< A wall, a slope or a lintel, any of which may stop it or turn it back.
    bool is_at_climbable = false;
    bool is_in_water = false;
    bool is_out_of_stamina = false;

    [[nodiscard]] bool is_airborne() const { return !is_on_ground && !is_at_obstacle && !is_in_water; }
    [[nodiscard]] bool has_move() const { return input.move != Vec3{}; }
    [[nodiscard]] bool has_press() const { return input.jump || input.plunge || input.drop; }
};

/// The steps end where the body drowns, since an engine may then sink it or put it back anywhere; and where it tops a
/// ramp, which stands for a slope with no end.
[[nodiscard]] std::vector<TraceStep> steps_of(const Trial& trial, const Trace& trace, CapsuleSize capsule,
                                              double step_seconds);

/// The point along the box's own axes, from its centre.
[[nodiscard]] Vec3 in_box_axes(const WorldBox& box, Vec3 point);

/// Whether the trial starts with the feet on something solid.
[[nodiscard]] bool starts_on_ground(const Trial& trial);

}  // namespace framewise
