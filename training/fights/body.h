// How a fighter looks, and the strokes that draw it in a pose.
#pragma once

#include <vector>

#include "training/fights/rules.h"

namespace framewise::training {

enum Joint : std::uint8_t {
    kLean,
    kNod,
    kTwist,
    kArm,
    kForearm,
    kFarArm,
    kFarForearm,
    kThigh,
    kShin,
    kFarThigh,
    kFarShin,
    kWrist,
    kJoints
};
/// Radians from hanging straight down, forwards.
using Pose = cv::Vec<float, kJoints>;

enum class Build { Person, Blob, Weapon };

struct Look {
    Build build = Build::Person;
    float tall = 1;  ///< In the game's usual heights.
    float stoutness = 0;
    float head = 0;
    float weapon = 0;  ///< Its length, if there is one.
    float weapon_width = 0;
    std::vector<float> cloths{};  ///< Their lengths.
    std::vector<Stroke> skins{};  ///< A stroke's paints and pattern, for each part in turn.
    Pose rest{};
    Pose sway{};
};

[[nodiscard]] Look random_look(Dice& dice, const Rules& rules, bool is_player);
[[nodiscard]] Pose pose_near(const Pose& pose, float deviation, Dice& dice);

/// One picture of a body.
struct Figure {
    Pose pose{};
    float cloth_clock = 0;
    float smear = 0;  ///< How much of a slash is drawn with it.
    float facing = 1;
    float redrawn = 0;  ///< Cycles by which its patterns have shifted.
};

/// `tall` is in pixels. `yaw` turns the body away from the side view.
[[nodiscard]] std::vector<Stroke> strokes_of(const Look& look, const Figure& figure, Point feet, float tall, float yaw);

}  // namespace framewise::training
