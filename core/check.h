// One value of a table, held against what an engine did.
#pragma once

#include "core/cell.h"

namespace framewise {

enum class Verdict { Pass, Fail, Skipped };

[[nodiscard]] std::string name_of(Verdict verdict);

struct Check {
    std::string body;  ///< Empty for stamina, which all bodies share, and for a move.
    std::string field;
    std::string unit{};
    Cell expected{};
    std::optional<double> measured{};
    std::optional<double> tolerance{};
    Verdict verdict = Verdict::Skipped;
    std::string why{};        ///< Why there is no measurement.
    std::string trial{};      ///< The id of the trial, or what those of a sweep begin with.
    std::string course{};     ///< For a timed run, what was replayed.
    std::string character{};  ///< These two are set for a figure of a move.
    std::string move{};

    /// "MediumMale runSpeed", or "Hero/jab hitmark".
    [[nodiscard]] std::string title() const;
    /// "expected 5.33 ± 0.026 m/s (clip), measured 5.6".
    [[nodiscard]] std::string finding() const;
};

/// The check of a name that was asked for, and that the table does not have.
[[nodiscard]] Check absent_check(const std::string& name);

/// Fails a check that was skipped.
void require_check(Check& check);

[[nodiscard]] size_t count_verdicts(const std::vector<Check>& checks, Verdict verdict);

/// False if all were skipped, which is no pass.
[[nodiscard]] bool any_was_made(const std::vector<Check>& checks);

/// A pass against a provisional value says nothing of the game.
[[nodiscard]] size_t count_provisional_passes(const std::vector<Check>& checks);

/// "40 pass, 0 fail, 89 skipped; 12 of the passes are against provisional values".
[[nodiscard]] std::string tally_text(const std::vector<Check>& checks);

}  // namespace framewise
