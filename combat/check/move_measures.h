// A move's figures from an engine's traces. All are counted from the first busy step, so input lag is in none of them.
#pragma once

#include "combat/table/combat_table.h"
#include "engine/attack_trial.h"

namespace framewise {

constexpr int kAttackStep = 10;  ///< On which each trial presses its attack.

/// A trial that was not run counts as unsupported.
struct MoveTraces {
    AttackTrace hit{true};
    AttackTrace block{true};
    AttackTrace whiff{true};
    AttackTrace cancel{true};
};

struct MeasuredTicks {
    std::optional<int> ticks{};
    std::string trial{};      ///< "hit", "block", "whiff" or "cancel".
    std::string why{};        ///< Why there is no number.
    bool is_skipped = false;  ///< The engine does not offer what it takes. Otherwise no number is a fault.
};

/// Whether the attacker or the target still cannot act when the trace ends.
[[nodiscard]] bool is_unfinished(const AttackTrace& trace);

/// A total has to be the same in every trial, except on a whiff where `whiffs_differently`.
[[nodiscard]] MeasuredTicks measure_move(const MoveTraces& traces, MoveFigure figure, double step_seconds,
                                         bool whiffs_differently);

}  // namespace framewise
