#pragma once

#include "locomotion/check/validator.h"

namespace framewise {

struct RecordedTable {
    Table table;                    ///< Holds only what was measured.
    std::vector<Check> unmeasured;  ///< Each says why.
};

/// Measures every field of the profile that the engine supports. Trials are sized by the values that they are to find,
/// so it measures again until those settle: a check against the table then runs the very trials that made it.
[[nodiscard]] RecordedTable record_table(const Profile& profile, const Engine& engine, const CheckOptions& options);

}  // namespace framewise
