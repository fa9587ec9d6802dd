// What passes between the validator and an engine. The validator sees nothing of a controller but its traces.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "locomotion/controller/box_world.h"
#include "locomotion/controller/controller.h"

namespace framewise {

/// Lasts until the next one, except for a jump.
struct TrialInput {
    int step = 0;
    ControllerInput input;
};

struct Trial {
    std::string id;
    std::string body;
    int steps = 0;
    std::vector<WorldBox> boxes{};
    Vec3 start{};
    std::vector<TrialInput> inputs{};
};

/// One sample after each step.
struct Trace {
    std::vector<Vec3> position;
    std::vector<double> stamina;   ///< Empty if the engine keeps none.
    std::vector<MoveState> state;  ///< Likewise.
};

/// Runs the trials at a step of so many seconds, and returns a trace for each in the same order.
using Engine = std::function<std::vector<Trace>(const std::vector<Trial>&, double)>;

}  // namespace framewise
