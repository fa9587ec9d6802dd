// Works out what follows from each row of a frame sheet: its total, its advantage and whether it is safe.
// docs/sheets.md states the formulas.
#pragma once

#include "combat/convention.h"

namespace framewise {

constexpr int kTicksASecond = 60;

struct SheetOptions {
    std::optional<StartupCounts> startup{};
    std::optional<LeftToPlay> left{};
    int fps = kTicksASecond;          ///< The sheet's ticks a second, for rows that do not give their own.
    int buffer = 0;                   ///< Ticks for which an early press is kept.
    int delay = 0;                    ///< Ticks from a press to its move.
    std::optional<int> clock{};       ///< Ticks a second of a combat clock that is slower than the sheet's.
    std::optional<int> safe{};        ///< The least advantage on block that is safe, in the sheet's ticks,
    std::optional<int> punishable{};  ///< and the most that is punishable.
    std::string defender{};           ///< The character who punishes and interrupts, as the defender's sheet spells it.
};

enum class Safety { Unknown, Safe, Marginal, Punishable };

/// Empty for `Unknown`.
[[nodiscard]] std::string name_of(Safety safety);

/// Advantages on block, in ticks of 1/60 s. Few games have a move that hits within 3, and most have one within 8.
struct SafetyRule {
    double safe = -3;
    double punishable = -8;
    Basis basis = Basis::Assumed;
    std::string fastest{};  ///< The move by which it was detected,
    double reach = 0;       ///< and the tick on which that hits.
};

/// What becomes of a move on hit, or on block.
struct Outlook {
    std::optional<int> worked{};     ///< By the convention.
    std::optional<int> advantage{};  ///< The sheet's own figure, or else that.
    std::optional<int> effective{};  ///< With unequal hitstop, and on the combat clock.
    std::optional<int> meaty{};      ///< The effective one, if the last active tick is the one that lands.
    std::optional<int> cancelled{};  ///< The effective one, if it is cancelled as early as it can be.
};

struct MoveData {
    int fps = kTicksASecond;
    std::optional<int> worked_total{};
    std::optional<int> total{};
    std::optional<int> hitmark{};  ///< The tick on which it first hits, counted from 1.
    std::optional<int> reach{};    ///< That, on the combat clock.
    std::optional<int> cancel{};   ///< The first tick on which it can be cancelled.
    Outlook on_hit{};
    Outlook on_block{};
    Safety safety = Safety::Unknown;
    bool is_an_attack = false;       ///< It has an advantage or a stun, or the sheet gives none for any move.
    bool is_an_answer = false;       ///< An attack that can be done at will, and so can punish or link.
    bool has_unclear_reach = false;  ///< Such an attack, but its startup does not say when it first hits.

    [[nodiscard]] const Outlook& on(Column side) const { return side == Column::OnHit ? on_hit : on_block; }
    /// In ticks of 1/60 s, so that rows on different clocks compare.
    [[nodiscard]] double at_sixty(int ticks) const { return 1.0 * ticks * kTicksASecond / fps; }
};

struct FrameData {
    FrameSheet sheet;
    SheetOptions options;
    Convention convention;
    std::vector<MoveData> moves{};  ///< One for each of the sheet's.
    /// The attacks that can be done at will, fastest first: each character's under its name, and all under none.
    std::map<std::string, std::vector<size_t>> answers{};
    SafetyRule safety{};
};

[[nodiscard]] FrameData work_out(FrameSheet sheet, const SheetOptions& options);
/// By a convention that is already settled.
[[nodiscard]] FrameData work_out(FrameSheet sheet, const SheetOptions& options, const Convention& convention);

}  // namespace framewise
