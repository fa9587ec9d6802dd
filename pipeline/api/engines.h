// Holding an engine that lives in this process to a table, and making a table from one, as `framewise check` does. The
// engine is a function that is called on the caller's thread.
#pragma once

#include <set>

#include "engine/attack_trial.h"
#include "engine/trial.h"
#include "pipeline/api/common.h"

namespace framewise::api {

/// Each is the command's flag of that name, and an error about one may name the flag.
struct EngineSettings {
    std::optional<double> rate{};      ///< Steps a second: by default a recorded table's own, or else 60.
    std::set<std::string> required{};  ///< Fields that fail where they would be skipped.
    std::set<std::string> only{};      ///< If there are any, all other fields are left out.
};

struct CheckSettings {
    std::optional<GameProfile> profile{};  ///< By default, the table's own.
    EngineSettings trials{};
    bool skips_provisional = false;
    double tolerance = 0;  ///< A share of each value, added to its check's own tolerance: 0.02 for 2%.
};

enum class CheckVerdict { Pass, Fail, Skipped };

struct FieldCheck {
    std::string body;  ///< Empty for stamina, which all bodies share.
    std::string field;
    std::string unit;
    CheckVerdict verdict = CheckVerdict::Skipped;
    double expected = 0;
    bool is_provisional = false;  ///< No reading has settled `expected`, so a pass says nothing of the game.
    std::optional<double> measured{};
    std::optional<double> tolerance{};
    std::string why{};        ///< Why there is no measurement.
    std::string character{};  ///< These two are set for a figure of a move, which has no `body`.
    std::string move{};
};

/// Each failed check is also one of the `failures`, as is a run in which nothing could be checked.
struct CheckResults : Troubles {
    std::vector<FieldCheck> checks{};
};

[[nodiscard]] CheckResults check_controller(const InputFile& table, const Engine& engine,
                                            const CheckSettings& settings = {});

/// Each is the command's flag of that name. A name is a figure's, a character's or a move's.
struct CombatSettings {
    std::set<std::string> required{};
    std::set<std::string> only{};
    double tolerance = 0;  ///< A share of each value. With none, one tick off fails.
};

/// Holds an engine's moves to a combat table, at that table's `gameFps`.
[[nodiscard]] CheckResults check_combat(const InputFile& table, const AttackEngine& engine,
                                        const CombatSettings& settings = {});

/// A field that could not be measured is a warning, or a failure if it is required. Measuring none is a failure.
struct RecordResults : Troubles {
    std::vector<FieldValue> fields{};
    std::string table{};  ///< The JSON to store, and to check against from then on.
};

/// Measures every field of the profile that the engine supports.
[[nodiscard]] RecordResults record_controller(const GameProfile& profile, const Engine& engine,
                                              const EngineSettings& settings = {});

}  // namespace framewise::api
