#pragma once

#include <string>

#include "locomotion/table/table.h"

namespace framewise {

/// `locomotion.h`, for C++17: a struct of constants for each body type. A field that any of them lacks is optional.
[[nodiscard]] std::string cpp_header(const Table& table, const Profile& profile);

}  // namespace framewise
