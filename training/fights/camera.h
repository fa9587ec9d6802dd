// The camera of a made-up game: it follows, orbits, zooms and shakes.
#pragma once

#include "training/fights/rules.h"

namespace framewise::training {

class Camera {
public:
    Camera(const Rules& rules, Dice& dice);

    /// `rate` is the speed of its following, and `quake_rate` that of its shake.
    void advance(cv::Point3f target, float gap, bool is_stopped, float rate, float quake_rate);
    void kick(float strength) { quake_ = strength * rules_->camera.quake; }
    void cut();

    /// From the fight's ground to the picture.
    [[nodiscard]] Point project(cv::Point3f place, float parallax = 1) const;
    [[nodiscard]] float depth_of(cv::Point3f place) const;
    /// Pixels to a fighter's height, there.
    [[nodiscard]] float scale_at(cv::Point3f place) const;
    /// From the picture to what it would be with no zoom, roll or shake, about the point where the fighters stand.
    [[nodiscard]] cv::Matx33f steadying() const;
    /// How far the camera has gone across and up the picture, in pixels.
    [[nodiscard]] Point travel() const;

    float yaw;
    Point stage;  ///< Where the fighters stand in the picture.

private:
    [[nodiscard]] Point flat(cv::Point3f place) const;
    [[nodiscard]] cv::Matx33f unsteadying() const;

    const Rules* rules_;
    Dice* dice_;
    cv::Point3f eye_;
    float clock_ = 0;
    float zoom_ = 1;
    float quake_ = 0;
    float quake_clock_ = 0;
    Point quake_way_;
    Point jolt_;
    float roll_ = 0;
};

}  // namespace framewise::training
