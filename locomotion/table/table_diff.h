#pragma once

#include "locomotion/table/table.h"

namespace framewise {

struct TableChange {
    std::string body;   ///< Empty for stamina.
    std::string field;  ///< Or "timedRun (...)", whose value is its seconds.
    std::optional<Cell> before;
    std::optional<Cell> after;

    /// False where only its source or its uncertainty is new.
    [[nodiscard]] bool has_moved() const { return !before || !after || before->value != after->value; }
    /// The two uncertainties together: a smaller move could be of the same truth.
    [[nodiscard]] double uncertainty() const;
    [[nodiscard]] bool is_beyond_uncertainty() const;
    /// "MediumMale runSpeed: 5.33 to 5.6 (+0.27), beyond its uncertainty of 0.02".
    [[nodiscard]] std::string text() const;
};

/// Every value that differs in any way.
[[nodiscard]] std::vector<TableChange> diff_tables(const Table& before, const Table& after);

}  // namespace framewise
