#include "training/fights/camera.h"

#include <algorithm>

namespace framewise::training {

Camera::Camera(const Rules& rules, Dice& dice) : yaw(rules.camera.yaw), rules_(&rules), dice_(&dice) {
    const cv::Size2f picture = rules.picture;
    const float room = std::max(picture.height - rules.tall * 1.2F, 4.0F);
    stage = {picture.width * dice.real(0.42, 0.58), picture.height - room * dice.real(0.1, 0.6)};
    quake_way_ = dice.pick<Point>({{1, 0}, {0, 1}, {1, 1}, {1, 1}});
    clock_ = dice.real(0, 999);
}

void Camera::advance(cv::Point3f target, float gap, bool is_stopped, float rate, float quake_rate) {
    const CameraRules& camera = rules_->camera;
    clock_ += rate;
    const cv::Point3f way = cv::Point3f(target.x, target.y * 0.5F, target.z) - eye_;
    if (cv::norm(way) * rules_->tall > 0.3) eye_ += way * camera.follow * rate;
    yaw += camera.orbit * rate * std::clamp(1 + 2 * std::sin(clock_ * 0.03F), 0.0F, 1.5F);
    const float wanted = 1 - camera.breathing * std::min(gap - 0.8F, 1.5F) + (is_stopped ? camera.punch_in : 0);
    if (std::abs(wanted - zoom_) > 1e-3F)
        zoom_ += (wanted - zoom_) * (camera.punch_in > 0 ? 0.25F * quake_rate : 0.06F * rate);

    const float before = std::floor(quake_clock_);
    quake_clock_ += quake_rate;
    if (std::floor(quake_clock_) == before) return;
    const float phase = quake_clock_ * camera.quake_wave;
    const Point swing = camera.quake_wave > 0 ? Point(std::sin(phase), std::cos(phase * 1.13F)) * 1.4F
                                              : Point{dice_->normal(1), dice_->normal(1)};
    jolt_ = Point(swing.x * quake_way_.x, swing.y * quake_way_.y) * quake_;
    roll_ = camera.roll * quake_ * swing.x;
    quake_ = quake_ > 0.12F ? quake_ * camera.quake_fading : 0;
}

void Camera::cut() {
    eye_.x += dice_->normal(0.4);
    yaw += rules_->camera.viewpoint == Viewpoint::Side ? 0 : dice_->normal(0.7);
    zoom_ = dice_->real(0.8, 1.3);
}

Point Camera::flat(cv::Point3f place) const {
    return Point(place.x * std::cos(yaw) - place.z * std::sin(yaw),
                 place.y - rules_->camera.tilt * (place.x * std::sin(yaw) + place.z * std::cos(yaw))) *
           rules_->tall;
}

Point Camera::travel() const {
    const Point gone =
        flat(eye_) + Point(std::sin(clock_ * 0.045F), std::sin(clock_ * 0.071F)) * rules_->camera.sway * rules_->tall;
    const float grid = std::max(rules_->pixel_size, 1.0F);
    return rules_->camera.snaps ? Point(std::round(gone.x / grid), std::round(gone.y / grid)) * grid : gone;
}

float Camera::depth_of(cv::Point3f place) const {
    return (place.x - eye_.x) * std::sin(yaw) + (place.z - eye_.z) * std::cos(yaw);
}

float Camera::scale_at(cv::Point3f place) const {
    const float nearness =
        rules_->camera.viewpoint == Viewpoint::Behind ? 1 / std::max(1 + 0.18F * depth_of(place), 0.6F) : 1;
    return rules_->tall * zoom_ * nearness;
}

cv::Matx33f Camera::unsteadying() const {
    const Point turn = towards(roll_) * zoom_;
    const Point origin = stage + (rules_->camera.snaps ? Point(std::round(jolt_.x), std::round(jolt_.y)) : jolt_);
    return {turn.y, -turn.x, origin.x, turn.x, turn.y, origin.y, 0, 0, 1};
}

cv::Matx33f Camera::steadying() const {
    return unsteadying().inv();
}

Point Camera::project(cv::Point3f place, float parallax) const {
    const Point steady = flat(place) - travel() * parallax;
    const cv::Point3f seen = unsteadying() * steady;
    return {seen.x, seen.y};
}

}  // namespace framewise::training
