#pragma once

#include "measure/sheet/frame_data.h"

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

/// Moves are paired by character and name, in any letter case and spacing. A column that only one sheet has is not
/// compared.
[[nodiscard]] std::vector<SheetChange> diff_sheets(const FrameSheet& before, const FrameSheet& after,
                                                   const SheetOptions& options);

}  // namespace framewise
