#pragma once

#include "core/json.h"
#include "core/signals/frame_sheet.h"

namespace framewise {

struct CountedFigure {
    std::string character;
    std::string move;
    std::string outcome;
    std::string figure;  ///< As `measure` names it: "hitmark", "total" and so on.
    int ticks = 0;
    std::optional<int> fps{};  ///< The game's ticks a second, if the source says.
};

/// Of a move's outcome, as a spec words it.
[[nodiscard]] bool is_a_block(const std::string& outcome);
/// A hit, a block or a whiff, and not a counter hit or a parry.
[[nodiscard]] bool is_a_plain_outcome(const std::string& outcome);

/// From what `measure --json` printed.
[[nodiscard]] std::vector<CountedFigure> counted_figures_in(const JsonView& result);

/// A row for each move, over all its outcomes and takes. The hitmark is the startup, and what follows it the recovery.
/// A figure on which most takes do not agree lists them all. Throws an `Error` if there is no move.
[[nodiscard]] FrameSheet sheet_of_counted_moves(const std::vector<CountedFigure>& figures, const std::string& file);

}  // namespace framewise
