// The pieces from which the readers pose a node.
#pragma once

#include <span>

#include <Eigen/Geometry>

#include "extract/clip/rig.h"

namespace framewise {

/// A turn in degrees about X (0), Y (1) or Z (2).
[[nodiscard]] Eigen::Quaterniond turn_about(int axis, double degrees);

/// Euler angles in degrees. `order` counts XYZ, XZY, YZX, YXZ, ZXY, ZYX from 0, as FBX and Unity both do, and the
/// axis that is named first is turned about first. Throws a `FileFault` for another.
[[nodiscard]] Eigen::Quaterniond from_euler(const Eigen::Vector3d& degrees, double order);

[[nodiscard]] Eigen::Affine3d composed(const Eigen::Vector3d& translation, const Eigen::Quaterniond& rotation,
                                       const Eigen::Vector3d& scale);

/// Without its scale. A mirrored node turns like any other.
[[nodiscard]] Eigen::Quaterniond rotation_of(const Eigen::Affine3d& pose);

/// Along the shorter arc, so that a turn does not shrink the node on its way.
[[nodiscard]] Eigen::Affine3d blended(const Eigen::Affine3d& a, const Eigen::Affine3d& b, double share);

[[nodiscard]] Eigen::Vector3d vector_at(std::span<const Curve> xyz, double seconds);

/// Linear keys are joined along the shorter arc, and must then share their times.
[[nodiscard]] Eigen::Quaterniond quaternion_at(std::span<const Curve> xyzw, double seconds);

/// A node's three parts, with a curve for each number. A part that has none leaves the node as it is.
struct TransformCurves {
    std::vector<Curve> position{};
    std::vector<Curve> rotation{};  ///< A quaternion's four, or three Euler angles.
    std::vector<Curve> scale{};
    double rotation_order = 0;

    [[nodiscard]] Eigen::Affine3d at(double seconds) const;
};

void animate(RigNode& node, TransformCurves curves);

/// The turn that points an up axis along Y.
[[nodiscard]] Eigen::Affine3d upright(int axis, bool is_negative = false);

}  // namespace framewise
