#include "core/signals/camera.h"

#include <numbers>

namespace framewise {
namespace {

Vec3 seen_from(const Pose& pose, Vec3 direction) {
    const std::array angles{pose.yaw, pose.pitch, pose.roll};
    const auto [x, y, z] = camera_from_world(angles.data(), {direction.x, direction.y, direction.z});
    return {x, y, z};
}

}  // namespace

double Lens::vertical_degrees() const {
    return 2 * std::atan((centre.y + 0.5) / focal) * 180 / std::numbers::pi;
}

Vec3 Lens::ray(const Pose& pose, Pixel pixel) const {
    const Vec3 own{pixel.x - centre.x, centre.y - pixel.y, -focal * pose.zoom};
    return Vec3{dot(own, seen_from(pose, {1, 0, 0})), dot(own, seen_from(pose, {0, 1, 0})),
                dot(own, seen_from(pose, {0, 0, 1}))} /
           length(own);
}

std::optional<Pixel> Lens::project(const Pose& pose, Vec3 point) const {
    const Vec3 own = seen_from(pose, point - pose.position);
    if (own.z > -1e-6) return std::nullopt;
    const double zoomed = focal * pose.zoom;
    return Pixel{centre.x - zoomed * own.x / own.z, centre.y + zoomed * own.y / own.z};
}

}  // namespace framewise
