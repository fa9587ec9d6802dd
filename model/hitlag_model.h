// The fitted numbers of the hitlag model.
#pragma once

#include <string>
#include <vector>

#include "core/signals/stop_series.h"

namespace framewise {

struct HitlagModel {
    std::string name;  ///< From a hash of the built-in weights. A learned file must have the same.
    std::vector<float> weights;
    Calibration calibration{};
    Calibration taught_calibration{};  ///< What that becomes once it has learned a game.
};

}  // namespace framewise
