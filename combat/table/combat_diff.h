#pragma once

#include "combat/table/combat_table.h"

namespace framewise {

struct MoveChange {
    MoveName name;                     ///< Empty for the table's own `gameFps`.
    std::optional<MoveFigure> figure;  ///< Likewise.
    std::optional<Cell> before;
    std::optional<Cell> after;

    [[nodiscard]] std::string field() const { return figure ? field_of(*figure).name : "gameFps"; }
    /// False where only its source or its range is new.
    [[nodiscard]] bool has_moved() const { return !before || !after || before->value != after->value; }
    /// "Hero/jab hitmark: 5 (sheet) to 6 (clip)".
    [[nodiscard]] std::string text() const;
};

/// Every figure that differs in any way.
[[nodiscard]] std::vector<MoveChange> diff_combat_tables(const CombatTable& before, const CombatTable& after);

}  // namespace framewise
