#pragma once

#include "core/json.h"
#include "measure/motion/movement.h"

namespace framewise {

/// Fills in a result's `readings`, and adds its `camera`.
void add_movement_json(const Movement& movement, Json& result);
void print_movement(const Movement& movement);

}  // namespace framewise
