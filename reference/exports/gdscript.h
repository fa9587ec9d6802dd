#pragma once

#include <string>

#include "locomotion/table/table.h"

namespace framewise {

/// `locomotion.gd`, for Godot 3 and 4: a typed constant for each value, and dictionaries of them by name.
[[nodiscard]] std::string gdscript_source(const Table& table, const Profile& profile);

}  // namespace framewise
