#pragma once

#include "locomotion/table/table.h"
#include "measure/motion/actions.h"

namespace framewise {

/// The five bodies with the published readings of their clips, as exact figures, and provisional values for the rest.
[[nodiscard]] Table published_table();

/// The default profile's field for one of the reference controller's constants.
[[nodiscard]] const FieldSpec& spec_of(Field field);

/// One of the default profile's actions, as a `motion` or a `meter` read has it.
[[nodiscard]] FilmedAction filmed(const std::string& action, bool on_the_meter = false);

}  // namespace framewise
