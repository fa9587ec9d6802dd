#pragma once

#include <vector>

#include "core/files.h"
#include "locomotion/check/validator.h"

namespace framewise {

/// Holds the reference controller to a table. `profile` gives the values that the table leaves out.
[[nodiscard]] std::vector<Check> check_reference_controller(const Table& table, const Profile& profile,
                                                            const CheckOptions& options);

/// The same for a table file; an empty path means the lock in the current folder. Throws an `Error`.
[[nodiscard]] std::vector<Check> check_table_file(const Path& file, const std::string& profile,
                                                  const CheckOptions& options);

}  // namespace framewise
