// Whether a trace could be of a body in its trial at all. A gauge reads one figure, and would find the right run speed
// in a body that runs backwards as it falls through the floor. These rules know a trial only as its world, its start
// and its inputs. They are loose, so that acceleration, input lag, a skin width or a reported centre breaks none of
// them.
#pragma once

#include "engine/trial.h"

namespace framewise {

/// What the rules need to know of the body that the table describes.
struct BodyLimits {
    CapsuleSize capsule{};
    double step_height = 0;        ///< Metres that it may be moved up or down in one step.
    double top_speed = 0;          ///< m/s on the level. One step at this speed is no teleport.
    double gravity = 0;            ///< m/s². With none, it may stay in the air.
    double dash_seconds = 0;       ///< How long it may go on at full speed after its input ends.
    bool may_stand_still = false;  ///< One of its speeds is 0, so a move need not move it.
    bool may_hover = false;        ///< It has an action in the air that does not sink.
};

/// The first thing that the trace does and no sound engine would, as in "at 0.35 s the body goes through the floor".
/// The trace has a finite position for each step.
[[nodiscard]] std::optional<std::string> find_implausibility(const Trial& trial, const Trace& trace,
                                                             const BodyLimits& body, double step_seconds);

}  // namespace framewise
