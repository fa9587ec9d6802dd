#pragma once

#include "core/json.h"
#include "locomotion/table/table.h"

namespace framewise {

constexpr size_t kMostCourses = 1000;

/// `locomotion.json` and the lock, with keys sorted.
[[nodiscard]] Json table_json(const Table& table);

struct StoredTable {
    Table table;
    Profile profile;  ///< The one that was given, or else the table's own, or else the default.
};

/// Fields and bodies may be left out. `given_profile` is as for `load_profile`. Throws an `Error`.
[[nodiscard]] StoredTable read_table(const Path& file, const std::string& given_profile = "");

}  // namespace framewise
