#pragma once

#include "combat/table/combat_table.h"
#include "core/keys.h"

namespace framewise {

[[nodiscard]] const schema::Type& combat_table_type();

[[nodiscard]] Json combat_json(const CombatTable& table);

/// Throws an `Error`.
[[nodiscard]] CombatTable read_combat_table(const Path& file);

}  // namespace framewise
