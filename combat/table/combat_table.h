// Each move's figures in ticks, with their sources: what combat.lock.json holds.
#pragma once

#include <map>

#include "core/cell.h"

namespace framewise {

constexpr size_t kMostTableMoves = 10'000;
constexpr int kMostMoveTicks = 100'000;

/// The last two are for games in which they differ from `Hitlag` and `Total`.
enum class MoveFigure { Hitmark, Hitlag, Total, OnHit, OnBlock, Cancel, BlockHitlag, WhiffTotal };

/// In the enum's order, which is each one's `order`.
[[nodiscard]] const std::vector<FieldSpec>& move_fields();
[[nodiscard]] const FieldSpec& field_of(MoveFigure figure);
[[nodiscard]] inline MoveFigure figure_of(const FieldSpec& field) {
    return static_cast<MoveFigure>(field.order);
}
[[nodiscard]] inline bool is_an_advantage(MoveFigure figure) {
    return figure == MoveFigure::OnHit || figure == MoveFigure::OnBlock;
}

/// "5", "+3" for an advantage, or "12 to 13".
[[nodiscard]] std::string ticks_text(const Cell& cell, MoveFigure figure);

struct MoveName {
    std::string character;
    std::string move;

    /// "Hero/jab".
    [[nodiscard]] std::string title() const { return character + "/" + move; }

    friend auto operator<=>(const MoveName&, const MoveName&) = default;
};

struct TableMove {
    std::map<MoveFigure, Cell> figures{};
    std::string cancel_into{};  ///< What the cancel trial presses, if that is not "cancel".
};

struct CombatTable {
    double game_fps = 60;
    std::map<MoveName, TableMove> moves{};
};

}  // namespace framewise
