#pragma once

#include <memory>
#include <vector>

#include "locomotion/controller/collision.h"

namespace framewise {

struct WorldBox {
    Vec3 center;
    Vec3 size;
    double pitch = 0;  ///< Radians about X through the centre; positive raises the -Z end.
    bool climbable = false;
};

/// Boxes and triangle meshes, swept against with Bullet, and one level of water.
class World : public Collision {
public:
    explicit World(const std::vector<WorldBox>& boxes = {}, std::optional<double> water = {});
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World() override;

    /// Three corners a triangle, in the world. Both sides are solid.
    void add_mesh(const std::vector<Vec3>& corners, bool climbable);

    [[nodiscard]] std::optional<SweepHit> sweep(CapsuleSize capsule, Vec3 feet, Vec3 move) const override;
    [[nodiscard]] std::optional<Vec3> face_along(Vec3 from, Vec3 move) const override;
    [[nodiscard]] std::optional<double> water_level(Vec3 /*point*/) const override { return water_; }

private:
    struct Solid;

    std::vector<std::unique_ptr<Solid>> solids_;
    std::optional<double> water_;
};

}  // namespace framewise
