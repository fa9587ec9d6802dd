// A picture that is painted with one brush: a tapered, patterned stroke. Bodies, sparks and scenery are all made of it.
// Its edges and patterns move by fractions of a pixel, as a real game's do once its picture is shrunk.
#pragma once

#include <array>

#include "extract/video/picture.h"
#include "training/dice.h"

namespace framewise::training {

using Point = cv::Point2f;
/// Brightness from 0 to 255, and two colour differences about 0.
using Paint = cv::Vec3f;

[[nodiscard]] Paint random_paint(Dice& dice, double darkest = 15, double brightest = 240);
[[nodiscard]] inline Point towards(float angle) {
    return {std::sin(angle), std::cos(angle)};
}

struct Pattern {
    Point along{};   ///< Two waves' cycles a pixel along the stroke,
    Point across{};  ///< and across it.
    float phase = 0;
    float sharpness = 0;
};

[[nodiscard]] Pattern random_pattern(Dice& dice, float wavelength);

struct Stroke {
    Point from;
    Point to;
    float from_radius = 1;
    float to_radius = 1;
    Paint paint{};
    Paint second_paint{};  ///< Where the pattern is.
    Pattern pattern{};
    float opacity = 1;
    bool is_light = false;  ///< It adds to what is there, and does not cover it.
    float softness = 1;     ///< Pixels over which its edge fades.
    float lace = 0;         ///< How far the pattern makes holes in it.
    float shading = 0;
    float outline = 0;  ///< Pixels.
};

class Canvas {
public:
    explicit Canvas(cv::Size size);

    void paint(const Stroke& stroke);
    /// Blends the whole picture towards one paint.
    void wash(const Paint& paint, float share);
    [[nodiscard]] Picture picture() const;

    std::array<cv::Mat, 3> planes;  ///< Floats. The last two are at half size.
    float pixel_size = 0;           ///< For pixel art: the side of its pixels.
};

}  // namespace framewise::training
