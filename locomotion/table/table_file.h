#pragma once

#include "core/keys.h"
#include "locomotion/table/table.h"

namespace framewise {

constexpr size_t kMostCourses = 1000;

/// The keys of `locomotion.json` and the lock.
[[nodiscard]] const schema::Type& table_type();

/// With the fields sorted by name.
[[nodiscard]] Json table_json(const Table& table);

struct StoredTable {
    Table table;
    Profile profile;  ///< The one that was given, or else the table's own, or else the default.
};

/// Fields and bodies may be left out. `given_profile` is as for `load_profile`. Throws an `Error`.
[[nodiscard]] StoredTable read_table(const Path& file, const std::string& given_profile = "");

}  // namespace framewise
