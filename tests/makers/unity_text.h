// Small Unity text assets.
#pragma once

#include <string>
#include <vector>

#include "core/vec3.h"

namespace framewise {

/// One entry of `m_FloatCurves`, straight from one value to another.
[[nodiscard]] std::string unity_float_curve(const std::string& attribute, double from, double to, double seconds);

/// One entry of `m_PositionCurves`, likewise.
[[nodiscard]] std::string unity_position_curve(const std::string& path, Vec3 from, Vec3 to, double seconds);

[[nodiscard]] std::string unity_clip(const std::string& name, double seconds, const std::string& float_curves,
                                     const std::string& position_curves = "");

/// A humanoid clip whose root travels that far along Z, in normalised units.
[[nodiscard]] std::string unity_humanoid_clip(const std::string& name, double distance, double seconds);

[[nodiscard]] std::string unity_avatar(const std::string& name, double human_scale);

}  // namespace framewise
