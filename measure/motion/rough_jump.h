// Where a jump lies in a recording's heights, as a start for fitting one parabola to it, or two.
#pragma once

#include <optional>
#include <vector>

#include "measure/path/polynomial_fit.h"

namespace framewise {

constexpr const char* kNoJump =
    "there is no jump in these frames; include a moment on the ground before it, and the whole flight";

struct FlightOptions;

struct RoughJump {
    double ground = 0;
    std::vector<Sample> flight{};  ///< Round the highest point, where the body is surely in the air.
};

/// Empty if the body does not rise by the lowest jump.
[[nodiscard]] std::optional<RoughJump> find_rough_jump(const std::vector<Sample>& heights,
                                                       const FlightOptions& options);

}  // namespace framewise
