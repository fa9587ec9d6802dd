#pragma once

#include "core/json.h"
#include "locomotion/table/table.h"

namespace framewise {

constexpr size_t kMostCourses = 1000;

/// `locomotion.json` and the lock, with keys sorted.
[[nodiscard]] Json table_json(const Table& table);

/// Fields and bodies may be left out. Throws an `Error`.
[[nodiscard]] Table read_table(const Path& file);

}  // namespace framewise
