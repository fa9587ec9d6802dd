// Sparks, flames, trails, dust and damage numbers.
#pragma once

#include "training/fights/canvas.h"

namespace framewise::training {

enum class Shape { Star, Embers, Ring, Glow, Flames, Blast, Flare, Bubble, Number, Slash };

/// How one of a game's effects looks each time.
struct EffectStyle {
    Shape shape = Shape::Star;
    float size = 1;  ///< In fighters' heights.
    float life = 1;  ///< Ticks.
    int delay = 0;   ///< Ticks after what causes it.
    float step = 0;  ///< Ticks for which each of its pictures is shown, if it is a sprite.
    int parts = 1;
    Paint paint{};
    float opacity = 1;
    bool is_light = false;
    float growth = 0;             ///< The share of its size that it gains as it lives.
    float boil = 0;               ///< How much its parts change from one picture to the next.
    float fading = 1;             ///< The power of its age by which it fades. A high one vanishes at once.
    bool changes_colour = false;  ///< With each picture.
    bool stops = false;           ///< It is held with the fighters.
};

[[nodiscard]] EffectStyle random_effect(Dice& dice, Shape shape, float size);

struct Effect {
    EffectStyle style;
    cv::Point3f place;
    float angle = 0;
    unsigned seed = 0;
    float age = 0;
    int wait = 0;  ///< Ticks until it shows. They pass in any stop.
};

/// `tall` is a fighter's height in pixels. Returns the radius that it covers.
float draw_effect(const Effect& effect, Point centre, float tall, Canvas& canvas);

}  // namespace framewise::training
