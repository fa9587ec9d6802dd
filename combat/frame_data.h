// Works out what follows from each row of a frame sheet: its total, its advantage and whether it is safe.
// docs/sheets.md states the formulas.
#pragma once

#include "combat/convention.h"

namespace framewise {

constexpr int kTicksASecond = 60;

struct SheetOptions {
    std::optional<StartupCounts> startup{};
    std::optional<LeftToPlay> left{};
    int fps = kTicksASecond;     ///< The sheet's ticks a second, for rows that do not give their own.
    int buffer = 0;              ///< Ticks for which an early press is kept.
    int delay = 0;               ///< Ticks from a press to its move.
    std::optional<int> clock{};  ///< Ticks a second of a combat clock that is slower than the sheet's.
};

enum class Safety { Unknown, Safe, Marginal, Punishable };

/// Empty for `Unknown`.
[[nodiscard]] std::string name_of(Safety safety);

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
    std::optional<int> reach{};  ///< The tick on which it first hits, counted from 1, on the combat clock.
    Outlook on_hit{};
    Outlook on_block{};
    Safety safety = Safety::Unknown;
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
};

[[nodiscard]] FrameData work_out(FrameSheet sheet, const SheetOptions& options);

}  // namespace framewise
