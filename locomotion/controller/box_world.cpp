#include "locomotion/controller/box_world.h"

#include <algorithm>

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>

namespace framewise {
namespace {

btVector3 to_bullet(Vec3 v) {
    return {v.x, v.y, v.z};
}

}  // namespace

std::optional<SweepHit> BoxWorld::sweep(CapsuleSize capsule, Vec3 feet, Vec3 move) const {
    const double straight = std::max(capsule.height - 2 * capsule.radius, 0.0);
    const btCapsuleShape shape(capsule.radius, straight);
    const Vec3 centre = feet + Vec3{0, straight / 2 + capsule.radius, 0};
    const btTransform from(btQuaternion::getIdentity(), to_bullet(centre));
    const btTransform to(btQuaternion::getIdentity(), to_bullet(centre + move));

    btCollisionWorld::ClosestConvexResultCallback nearest(from.getOrigin(), to.getOrigin());
    for (const WorldBox& box : boxes_) {
        btBoxShape solid(to_bullet(box.size / 2));
        solid.setMargin(0);  // Bullet's default rounds every edge by 4 cm.
        const btTransform pose(btQuaternion(btVector3(1, 0, 0), box.pitch), to_bullet(box.center));
        btCollisionObject object;
        object.setCollisionShape(&solid);
        object.setWorldTransform(pose);
        btCollisionWorld::objectQuerySingle(&shape, from, to, &object, &solid, pose, nearest, 0);
    }
    if (!nearest.hasHit()) return std::nullopt;
    const btVector3& normal = nearest.m_hitNormalWorld;
    return SweepHit{nearest.m_closestHitFraction, {normal.x(), normal.y(), normal.z()}};
}

}  // namespace framewise
