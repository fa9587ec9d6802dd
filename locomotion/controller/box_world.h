#pragma once

#include <vector>

#include "locomotion/controller/collision.h"

namespace framewise {

struct WorldBox {
    Vec3 center;
    Vec3 size;
    double pitch = 0;  ///< Radians about X through the centre; positive raises the -Z end.
};

/// Boxes, swept against with Bullet.
class BoxWorld : public Collision {
public:
    explicit BoxWorld(std::vector<WorldBox> boxes) : boxes_(std::move(boxes)) {}

    [[nodiscard]] std::optional<SweepHit> sweep(CapsuleSize capsule, Vec3 feet, Vec3 move) const override;

private:
    std::vector<WorldBox> boxes_;
};

}  // namespace framewise
