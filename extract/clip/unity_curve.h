#pragma once

#include <string_view>
#include <vector>

#include "extract/clip/unity_yaml.h"

namespace framewise {

/// One number over time, as Unity's AnimationCurve plays it.
struct UnityCurve {
    struct Keyframe {
        double seconds = 0;
        double value = 0;
        double in_slope = 0;  ///< An infinite slope on either side makes a step.
        double out_slope = 0;
        double in_weight = 1.0 / 3;
        double out_weight = 1.0 / 3;
    };

    std::vector<Keyframe> keys;

    /// Holds the first and last values outside the keys. 0 if there are none.
    [[nodiscard]] double at(double seconds) const;
};

/// The curves of one entry of `m_FloatCurves` (`parts` is empty, and there is one), or of a list such as
/// `m_PositionCurves` (`parts` is "xyz", and there is one a letter).
[[nodiscard]] std::vector<UnityCurve> read_unity_curves(const UnityBlock& entry, std::string_view parts);

}  // namespace framewise
