// Games count frames differently. A convention is how one sheet gets its totals and its advantage from its other
// columns, and it is detected from the figures that the sheet publishes.
#pragma once

#include "core/signals/frame_sheet.h"

namespace framewise {

enum class StartupCounts {
    Before,   ///< total = startup + active + recovery.
    Contact,  ///< The startup includes the first active tick: total = startup - 1 + active + recovery.
};

/// What the attacker still has to play after contact.
enum class LeftToPlay {
    Recovery,
    LaterActive,  ///< active - 1 + recovery.
    AllActive,    ///< active + recovery.
};

enum class Basis { Assumed, Detected, Given };

/// The names that a flag takes, in the enums' order.
[[nodiscard]] const std::vector<std::string>& startup_names();
[[nodiscard]] const std::vector<std::string>& left_to_play_names();
[[nodiscard]] std::string name_of(Basis basis);

template <typename Rule>
struct Choice {
    Rule rule{};
    Basis basis = Basis::Assumed;
    int fits = 0;  ///< The sheet's own figures that it gives,
    int rows = 0;  ///< of those that could be tested.
};

struct Convention {
    Choice<StartupCounts> startup;
    Choice<LeftToPlay> left;

    /// Nothing shows whether the startup includes the first active tick, so a hitmark and a total may each be one off.
    [[nodiscard]] bool is_startup_open() const {
        return startup.basis == Basis::Assumed && startup.rule == StartupCounts::Before;
    }

    [[nodiscard]] std::string total_formula() const;
    [[nodiscard]] std::string advantage_formula() const;

    /// Each is empty unless every cell that it needs is one number.
    [[nodiscard]] std::optional<int> total(const SheetMove& move) const;
    [[nodiscard]] std::optional<int> left_to_play(const SheetMove& move) const;
    /// `side` is `OnHit` or `OnBlock`.
    [[nodiscard]] std::optional<int> advantage(const SheetMove& move, Column side) const;
};

struct ConventionOptions {
    /// A rule is detected if at least one row in this many fits it. A few rows fit any rule by chance.
    int rows_per_fit = 3;
};

/// The rules that most of the sheets' own figures fit, except where one is given. A sheet with no totals to test, but
/// which is kept as fighting games' are, is assumed to count its startup as they do. With nothing to go by, the rules
/// are the guides': the three parts add up to the total, and advantage is the stun less the recovery.
[[nodiscard]] Convention detect_convention(const std::vector<const FrameSheet*>& sheets,
                                           std::optional<StartupCounts> startup = {},
                                           std::optional<LeftToPlay> left = {}, const ConventionOptions& options = {});

[[nodiscard]] Column stun_of(Column side);

}  // namespace framewise
