#include "locomotion/controller/world.h"

#include <algorithm>

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>
#include <LinearMath/btAabbUtil2.h>

namespace framewise {
namespace {

btVector3 to_bullet(Vec3 v) {
    return {v.x, v.y, v.z};
}

Vec3 from_bullet(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}

btTransform placed_at(Vec3 point) {
    return btTransform(btQuaternion::getIdentity(), to_bullet(point));
}

}  // namespace

struct World::Solid {
    std::unique_ptr<btTriangleMesh> triangles;  ///< Empty for a box.
    std::unique_ptr<btCollisionShape> shape;
    btCollisionObject object;
    bool climbable = false;

    void place(const btTransform& pose) {
        shape->setMargin(0);  // Bullet's default rounds every edge by 4 cm.
        object.setCollisionShape(shape.get());
        object.setWorldTransform(pose);
    }

    /// In the solid's own axes, where a tilted box's bounds are tight.
    [[nodiscard]] bool is_near(Vec3 from, Vec3 to, const btVector3& reach) const {
        const btTransform& pose = object.getWorldTransform();
        const btVector3 own_reach = reach * pose.getBasis().absolute();
        btVector3 least = pose.invXform(to_bullet(from));
        btVector3 most = least;
        least.setMin(pose.invXform(to_bullet(to)));
        most.setMax(pose.invXform(to_bullet(to)));
        btVector3 own_least;
        btVector3 own_most;
        shape->getAabb(btTransform::getIdentity(), own_least, own_most);
        return TestAabbAgainstAabb2(least - own_reach, most + own_reach, own_least, own_most);
    }
};

World::World(const std::vector<WorldBox>& boxes, std::optional<double> water) : water_(water) {
    for (const WorldBox& box : boxes) {
        Solid& solid = *solids_.emplace_back(std::make_unique<Solid>());
        solid.shape = std::make_unique<btBoxShape>(to_bullet(box.size / 2));
        solid.climbable = box.climbable;
        solid.place(btTransform(btQuaternion(btVector3(1, 0, 0), box.pitch), to_bullet(box.center)));
    }
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::add_mesh(const std::vector<Vec3>& corners, bool climbable) {
    if (corners.size() < 3) return;
    Solid& solid = *solids_.emplace_back(std::make_unique<Solid>());
    solid.triangles = std::make_unique<btTriangleMesh>();
    for (size_t i = 2; i < corners.size(); i += 3)
        solid.triangles->addTriangle(to_bullet(corners[i - 2]), to_bullet(corners[i - 1]), to_bullet(corners[i]));
    solid.shape = std::make_unique<btBvhTriangleMeshShape>(solid.triangles.get(), false);
    solid.climbable = climbable;
    solid.place(btTransform::getIdentity());
}

std::optional<SweepHit> World::sweep(CapsuleSize capsule, Vec3 feet, Vec3 move) const {
    const double straight = std::max(capsule.height - 2 * capsule.radius, 0.0);
    const btCapsuleShape shape(capsule.radius, straight);
    const btVector3 reach(capsule.radius, straight / 2 + capsule.radius, capsule.radius);
    const Vec3 centre = feet + Vec3{0, reach.y(), 0};
    btCollisionWorld::ClosestConvexResultCallback nearest(to_bullet(centre), to_bullet(centre + move));
    bool climbable = false;
    for (const std::unique_ptr<Solid>& solid : solids_) {
        if (!solid->is_near(centre, centre + move, reach)) continue;
        btCollisionWorld::objectQuerySingle(&shape, placed_at(centre), placed_at(centre + move), &solid->object,
                                            solid->shape.get(), solid->object.getWorldTransform(), nearest, 0);
        if (nearest.m_hitCollisionObject == &solid->object) climbable = solid->climbable;
    }
    if (!nearest.hasHit()) return std::nullopt;
    return SweepHit{nearest.m_closestHitFraction, from_bullet(nearest.m_hitNormalWorld),
                    from_bullet(nearest.m_hitPointWorld), climbable};
}

std::optional<Vec3> World::face_along(Vec3 from, Vec3 move) const {
    btCollisionWorld::ClosestRayResultCallback nearest(to_bullet(from), to_bullet(from + move));
    std::optional<Vec3> face;
    for (const std::unique_ptr<Solid>& solid : solids_) {
        if (!solid->is_near(from, from + move, {0, 0, 0})) continue;
        const btTransform& pose = solid->object.getWorldTransform();
        if (solid->triangles) {
            btCollisionWorld::rayTestSingle(placed_at(from), placed_at(from + move), &solid->object, solid->shape.get(),
                                            pose, nearest);
            if (nearest.m_collisionObject == &solid->object) face = from_bullet(nearest.m_hitNormalWorld);
            continue;
        }
        // Bullet's ray against a convex shape iterates, and its normal is only near a large box's.
        const btVector3 half = static_cast<const btBoxShape&>(*solid->shape).getHalfExtentsWithMargin();
        btVector3 normal(0, 0, 0);
        btScalar fraction = nearest.m_closestHitFraction;
        if (btRayAabb(pose.invXform(to_bullet(from)), pose.invXform(to_bullet(from + move)), -half, half, fraction,
                      normal) &&
            !normal.isZero()) {
            nearest.m_closestHitFraction = fraction;
            const Vec3 either_way = from_bullet(pose.getBasis() * normal);
            face = dot(either_way, move) < 0 ? either_way : either_way * -1;
        }
    }
    return face;
}

}  // namespace framewise
