#pragma once

#include "engine/trial.h"
#include "locomotion/table/table.h"

namespace framewise {

/// The reference controller is the default profile's game. It takes the values that go by its own constants' names,
/// and that profile's provisional ones for the rest.
[[nodiscard]] Controller::Constants controller_constants(const FieldValues& values);
[[nodiscard]] bool is_a_controller_constant(const FieldSpec& field);

/// The reference controller as an engine that ships with its own copy of this table.
[[nodiscard]] Engine reference_engine(Table table, Profile profile);

}  // namespace framewise
