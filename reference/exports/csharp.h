#pragma once

#include <string>

#include "locomotion/table/table.h"

namespace framewise {

/// `Locomotion.cs`, for Unity and Godot: a struct for each body type. A field that any of them lacks is nullable.
[[nodiscard]] std::string csharp_source(const Table& table, const Profile& profile);

}  // namespace framewise
