// What passes between the validator and an engine. The validator sees nothing of a controller but its traces.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "locomotion/controller/controller.h"
#include "locomotion/controller/world.h"

namespace framewise {

/// Its move and what it holds last until the next one. What it presses is for its own step.
struct TrialInput {
    int step = 0;
    ControllerInput input;
};

/// The words of an input that a `ControllerInput` has no flag for, such as "crouch".
struct OtherButtons {
    std::vector<std::string> hold{};
    std::vector<std::string> press{};
};

struct Trial {
    std::string id;
    std::string body;
    std::vector<std::string> needs{};
    int steps = 0;
    std::vector<WorldBox> boxes{};
    std::optional<double> water_level{};
    Vec3 start{};
    std::optional<double> start_stamina{};
    std::vector<TrialInput> inputs{};
    std::map<int, OtherButtons> other_buttons{};  ///< By the step of the input that they belong to.
};

/// One sample after each step.
struct Trace {
    bool unsupported = false;
    std::vector<Vec3> position{};
    std::vector<double> stamina{};  ///< Empty if the engine keeps none.
    /// Likewise. A state that only the engine knows has no value.
    std::vector<std::optional<MoveState>> state{};
};

/// Runs the trials at a step of so many seconds, and returns a trace for each in the same order.
using Engine = std::function<std::vector<Trace>(const std::vector<Trial>&, double)>;

}  // namespace framewise
