#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "locomotion/check/trial.h"
#include "locomotion/table/table.h"

namespace framewise {

enum class Verdict { Pass, Fail, Skipped };

[[nodiscard]] std::string name_of(Verdict verdict);

struct Check {
    std::string body;  ///< Empty for stamina, which all bodies share.
    Field field{};
    Cell expected;
    std::optional<double> measured{};
    std::optional<double> tolerance{};
    Verdict verdict = Verdict::Skipped;
    std::string why{};  ///< Why there is no measurement.
};

struct CheckOptions {
    double step_seconds = 1.0 / 60;
    std::set<Field> required{};  ///< These fail where they would be skipped, or are not in the table.
};

/// Each body's values and the shared stamina, with provisional values for what the table leaves out.
[[nodiscard]] FieldValues values_for(const Table& table, const std::string& body, const Profile& profile);

/// Measures an engine through trials and compares it with every value in the table.
[[nodiscard]] std::vector<Check> check_engine(const Table& table, const Profile& profile, const Engine& engine,
                                              const CheckOptions& options);

[[nodiscard]] size_t count_verdicts(const std::vector<Check>& checks, Verdict verdict);

/// "40 pass, 0 fail, 89 skipped".
[[nodiscard]] std::string tally_text(const std::vector<Check>& checks);

}  // namespace framewise
