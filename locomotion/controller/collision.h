#pragma once

#include <optional>

#include "core/vec3.h"

namespace framewise {

/// An upright capsule, placed by its lowest point.
struct CapsuleSize {
    double height = 0;  ///< From tip to tip.
    double radius = 0;
};

struct SweepHit {
    double fraction = 0;  ///< The share of the move that is free.
    Vec3 normal;          ///< From the point of contact to the capsule. On an edge, it is no face's normal.
    Vec3 point;
    bool climbable = false;
};

/// All that the controller asks of a world. Implement it to move through your own physics.
class Collision {
public:
    virtual ~Collision() = default;

    /// The first surface that the capsule would move into.
    [[nodiscard]] virtual std::optional<SweepHit> sweep(CapsuleSize capsule, Vec3 feet, Vec3 move) const = 0;
    /// The normal of the first face that a ray meets, turned towards the ray's start.
    [[nodiscard]] virtual std::optional<Vec3> face_along(Vec3 from, Vec3 move) const = 0;
    /// The height of the water's surface over or under that point, if there is water.
    [[nodiscard]] virtual std::optional<double> water_level(Vec3 point) const = 0;
};

}  // namespace framewise
