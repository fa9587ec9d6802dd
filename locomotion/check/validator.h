#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/check.h"
#include "engine/trial.h"
#include "locomotion/table/table.h"

namespace framewise {

/// The two checks that are of no field.
constexpr const char* kUnclimbableWall = "unclimbableWall";
constexpr const char* kTimedRun = "timedRun";

constexpr double kUsualStepSeconds = 1.0 / 60;

struct CheckOptions {
    double step_seconds = kUsualStepSeconds;
    std::set<std::string> required{};  ///< These fail where they would be skipped, or are not in the table.
    std::set<std::string> only{};      ///< If there are any, no other check is made or listed.
    bool skips_provisional = false;    ///< Likewise for values that no reading has settled.
    double tolerance_share = 0;        ///< Of each value, added to its check's own tolerance.
    bool is_of_the_reference = false;  ///< A field that the reference controller has no constant for is skipped.
};

/// Spells the checks that the options name as a result does. Throws an `Error` for one that the profile has not.
[[nodiscard]] CheckOptions with_known_names(CheckOptions options, const Profile& profile);

/// Each body's values and the shared stamina, with provisional values for what the table leaves out.
[[nodiscard]] FieldValues values_for(const Table& table, const std::string& body, const Profile& profile);

/// Measures an engine through trials and compares it with every value in the table. The engine is run once,
/// and up to twice more where a threshold is not where it was expected.
[[nodiscard]] std::vector<Check> check_engine(const Table& table, const Profile& profile, const Engine& engine,
                                              const CheckOptions& options);

}  // namespace framewise
