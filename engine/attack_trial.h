// What passes between a check of frame data and an engine: one attack at a target, and what the two then did.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace framewise {

/// What stands within the attack's reach.
enum class AttackTarget { None, Hit, Block };

struct AttackInput {
    int step = 0;       ///< From 0.
    std::string press;  ///< For that step alone.
};

struct AttackTrial {
    std::string id;
    std::string character;
    std::string attack;
    AttackTarget target = AttackTarget::None;
    std::string cancel{};  ///< In a cancel trial, what is pressed on each step after the attack.
    int steps = 0;
    std::vector<AttackInput> inputs{};
};

/// One sample after each step. An engine may leave any list but `busy` empty, and what needs it is then skipped.
struct AttackTrace {
    bool unsupported = false;
    std::vector<bool> busy{};     ///< The attacker cannot act.
    std::vector<double> clock{};  ///< Seconds that the attacker's animation has played.
    std::vector<bool> contact{};  ///< The hit landed in this step.
    std::vector<bool> stun{};     ///< The target cannot act.
};

/// Runs the trials at a step of so many seconds, and returns a trace for each in the same order.
using AttackEngine = std::function<std::vector<AttackTrace>(const std::vector<AttackTrial>&, double)>;

}  // namespace framewise
