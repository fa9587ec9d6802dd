// A designer's questions about two moves. docs/sheets.md states the formulas.
#pragma once

#include "combat/frame_data.h"

namespace framewise {

struct Answer {
    size_t move = 0;
    int width = 0;  ///< The ticks on which it can be pressed, on the combat clock and with the buffer.
};

/// The moves that are listed as punishes or links of one move. A roster's lists would otherwise grow as its square.
constexpr size_t kMostAnswers = 100;

struct Answers {
    bool is_known = false;  ///< False if the advantage is not one number.
    size_t count = 0;
    std::vector<Answer> fastest{};
};

/// The moves of `defender` that punish this one on block, fastest first. In one sheet of several characters, they are
/// those of the move's own, unless the options choose a defender.
[[nodiscard]] Answers punishes_of(const FrameData& attacker, size_t move, const FrameData& defender);
/// The moves that combo after this one has hit and ended, fastest first.
[[nodiscard]] Answers links_from(const FrameData& data, size_t move);

/// Two moves of a string, one after the other.
struct StringStep {
    size_t from = 0;
    size_t to = 0;
    bool is_cancelled = false;        ///< The first is cancelled into the second, as early as it can be.
    std::optional<int> gap{};         ///< The ticks in which a blocking defender can act.
    std::optional<bool> combos{};     ///< On hit.
    std::optional<size_t> fastest{};  ///< The defender's move.
    /// "true blockstring", "frame trap", "trade" or "interruptible"; "gap" if the defender has no move; empty if
    /// unknown.
    std::string verdict{};
};

/// A step for each pair, and one more for each that can be cancelled.
[[nodiscard]] std::vector<StringStep> judge_string(const FrameData& attacker, const std::vector<size_t>& moves,
                                                   const FrameData& defender);

}  // namespace framewise
