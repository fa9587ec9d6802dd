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
    Vec3 normal;
};

/// All that the controller asks of a world.
class Collision {
public:
    virtual ~Collision() = default;

    /// The first surface that the capsule would move into.
    [[nodiscard]] virtual std::optional<SweepHit> sweep(CapsuleSize capsule, Vec3 feet, Vec3 move) const = 0;
};

}  // namespace framewise
