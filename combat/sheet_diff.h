// What changed between two versions of a frame sheet, and what follows from that, such as a move that became
// punishable.
#pragma once

#include <functional>

#include "combat/frame_data.h"

namespace framewise {

struct SheetChange {
    enum class Kind {
        Added,
        Removed,
        Changed,
        Followed,  ///< A total or an advantage that is worked out from what changed.
        Crossed,   ///< Its `field` is "safety".
        Restated,  ///< The same figures with other words, which is no change of timing.
    };

    Kind kind = Kind::Changed;
    std::string name;
    std::string character{};
    std::string field{};
    SheetCell before{};
    SheetCell after{};
    std::string remark{};
};

/// Two sheets, worked out by one convention.
class SheetDiff {
public:
    SheetDiff(FrameSheet before, FrameSheet after, const SheetOptions& options);

    /// Both are judged by the newer sheet's.
    [[nodiscard]] const SafetyRule& safety() const { return after_.safety; }

    /// Every column is compared, and one that a sheet lacks counts as blank there. The changes are not kept, since two
    /// large sheets may have millions.
    void for_each_change(const std::function<void(const SheetChange&)>& visit) const;

    /// The columns that one sheet lacks, each as that sheet's file and a sentence.
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> missing_columns() const;

private:
    class MoveComparison;

    /// Whether both sheets could have had it: footage gives few columns, and only framewise writes what it works out.
    [[nodiscard]] bool compares(Column column) const;
    [[nodiscard]] bool compares(const OtherColumn& column) const;
    void compare_what_is_outside(const std::function<void(const SheetChange&)>& visit) const;

    FrameData before_;
    FrameData after_;
    std::vector<std::optional<size_t>> pairs_;  ///< For each new move, the place of the old.
    std::set<std::string> shared_others_;       ///< By their keys.
};

}  // namespace framewise
