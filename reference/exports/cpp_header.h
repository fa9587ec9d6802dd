#pragma once

#include <string>

#include "locomotion/table/table.h"

namespace framewise {

/// `locomotion.h`: a whole table as constants, each marked with its source. Needs C++17.
[[nodiscard]] std::string cpp_header(const Table& table, const Profile& profile);

}  // namespace framewise
