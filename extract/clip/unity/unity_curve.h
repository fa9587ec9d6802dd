#pragma once

#include <string_view>
#include <vector>

#include "extract/clip/curve.h"
#include "extract/clip/unity/unity_yaml.h"

namespace framewise {

/// The curves of one entry of `m_FloatCurves` (`parts` is empty, and there is one), or of a list such as
/// `m_PositionCurves` (`parts` is "xyz", and there is one a letter).
[[nodiscard]] std::vector<Curve> read_unity_curves(const UnityBlock& entry, std::string_view parts);

/// The X, Y, Z and W of one entry of `m_CompressedRotationCurves`, in which a legacy clip packs its quaternions.
[[nodiscard]] std::vector<Curve> read_packed_rotation(const UnityBlock& entry);

}  // namespace framewise
