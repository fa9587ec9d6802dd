// The signs that something was hit: a flash, a spark, or a victim's jolt. Each is a ratio to what a sure event needs,
// so 1 is just enough.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "measure/hitlag/pose_signal.h"

namespace framewise {

constexpr std::string_view kFlashSign = "a flash";

struct Impact {
    size_t at = 0;
    double flash = 0;  ///< Bright, and in rare colours.
    double spark = 0;  ///< In rare colours, however small or dim.
};

[[nodiscard]] std::vector<Impact> find_impacts(const PoseSignal& signal);

/// The best sign that the hold after this impact is a hit's, and what that sign is.
[[nodiscard]] std::pair<double, std::string_view> contact_of(const PoseSignal& signal, const Impact& impact,
                                                             size_t start, size_t end);

}  // namespace framewise
