#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/trial.h"
#include "locomotion/table/table.h"

namespace framewise {

enum class Verdict { Pass, Fail, Skipped };

[[nodiscard]] std::string name_of(Verdict verdict);

/// The two checks that are of no field.
constexpr const char* kUnclimbableWall = "unclimbableWall";
constexpr const char* kTimedRun = "timedRun";

struct Check {
    std::string body;  ///< Empty for stamina, which all bodies share.
    std::string field;
    std::string unit{};
    Cell expected{};
    std::optional<double> measured{};
    std::optional<double> tolerance{};
    Verdict verdict = Verdict::Skipped;
    std::string why{};     ///< Why there is no measurement.
    std::string trial{};   ///< The id of the trial, or what those of a sweep begin with.
    std::string course{};  ///< For a timed run, what was replayed.

    /// "MediumMale runSpeed".
    [[nodiscard]] std::string title() const;
    /// "expected 5.33 ± 0.026 m/s (clip), measured 5.6".
    [[nodiscard]] std::string finding() const;
};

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

[[nodiscard]] size_t count_verdicts(const std::vector<Check>& checks, Verdict verdict);

/// False if all were skipped, which is no pass.
[[nodiscard]] bool any_was_made(const std::vector<Check>& checks);

/// A pass against a provisional value says nothing of the game.
[[nodiscard]] size_t count_provisional_passes(const std::vector<Check>& checks);

/// "40 pass, 0 fail, 89 skipped; 12 of the passes are against provisional values".
[[nodiscard]] std::string tally_text(const std::vector<Check>& checks);

}  // namespace framewise
