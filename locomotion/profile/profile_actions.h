// The `actions` of a profile's file.
#pragma once

#include "core/keyed_json.h"
#include "core/profile.h"

namespace framewise {

/// Sets the keys that the entry gives, and leaves the others as the action has them.
void read_action(const KeyedJson& entry, Action& action);

/// All of it that a trial needs.
[[nodiscard]] Json action_json(const Action& action);

}  // namespace framewise
