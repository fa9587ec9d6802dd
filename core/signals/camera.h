// A game's camera: a pinhole with square pixels, centred on the picture.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "core/vec3.h"

namespace framewise {

/// From the centre of the top-left pixel, y down.
struct Pixel {
    double x = 0;
    double y = 0;
};

inline double distance(Pixel a, Pixel b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

/// With no turn it looks along -Z. It is turned by roll, then pitch (up is positive), then yaw.
struct Pose {
    Vec3 position;
    double yaw = 0;
    double pitch = 0;
    double roll = 0;
    double zoom = 1;  ///< Times the lens's focal length. It is under 1 while a sprint widens the view.
};

/// A direction in the world as the camera sees it: x right, y up, -z ahead. `angles` are yaw, pitch and roll.
template <typename Number>
std::array<Number, 3> camera_from_world(const Number* angles, std::array<Number, 3> v) {
    const auto turn_back = [](const Number& angle, Number& a, Number& b) {
        using std::cos;
        using std::sin;
        const Number c = cos(angle);
        const Number s = sin(angle);
        const Number turned = c * a + s * b;
        b = c * b - s * a;
        a = turned;
    };
    turn_back(angles[0], v[2], v[0]);
    turn_back(angles[1], v[1], v[2]);
    turn_back(angles[2], v[0], v[1]);
    return v;
}

struct Lens {
    double focal = 1;  ///< In pixels.
    Pixel centre{};

    [[nodiscard]] double vertical_degrees() const;
    /// Of unit length, in the world.
    [[nodiscard]] Vec3 ray(const Pose& pose, Pixel pixel) const;
    /// Empty for a point behind the camera.
    [[nodiscard]] std::optional<Pixel> project(const Pose& pose, Vec3 point) const;
};

struct CameraPath {
    Lens lens;
    std::vector<std::optional<Pose>> poses;  ///< One for each frame; empty where the camera is not known.
};

struct Landmark {
    std::string name;
    Vec3 world;
    int frame = 0;
    Pixel pixel{};
};

/// Upright on the ground if it is more so in the picture; otherwise lying on it.
struct KnownLength {
    int frame = 0;
    Pixel a;
    Pixel b;
    double metres = 0;
};

struct LandmarkFit {
    Landmark landmark;
    double error = 0;  ///< Pixels from where the solved camera puts it.
    bool used = true;
};

struct CameraSolve {
    std::string failure{};  ///< Why there is no solve, and what to add. All else is then empty.
    CameraPath path{};
    /// The same solve from marks that are each off by their own error. A figure's spread over these is its error.
    std::vector<CameraPath> alternatives{};
    std::vector<LandmarkFit> landmarks{};
    std::vector<float> errors{};  ///< For each frame, the median distance in pixels of the features from their places.
    double mark_error = 0;        ///< One standard deviation of a click, in pixels.
    /// How many times further off the surface puts the ground by the subject than the footage does, if that can tell.
    std::optional<double> surface_over_parallax{};
    std::vector<std::string> warnings{};
};

}  // namespace framewise
