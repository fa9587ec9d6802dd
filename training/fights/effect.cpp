#include "training/fights/effect.h"

#include <algorithm>

namespace framewise::training {
namespace {

/// One picture of one effect.
struct Brush {
    const Effect& effect;
    Canvas& canvas;
    Point centre;
    float age;
    float lived;  ///< From 0 to 1.
    float radius;
    Dice fixed;    ///< Gives the same on every picture,
    Dice boiling;  ///< and this does not.
    Paint recoloured = random_paint(boiling, 100, 255);

    [[nodiscard]] Stroke stroke(Point from, Point to, float from_radius, float to_radius) const {
        const EffectStyle& style = effect.style;
        const Paint other = style.changes_colour ? recoloured : style.paint;
        return {.from = centre + from,
                .to = centre + to,
                .from_radius = from_radius,
                .to_radius = to_radius,
                .paint = other,
                .second_paint = other,
                .opacity = style.opacity * (1 - std::pow(lived, style.fading)),
                .is_light = style.is_light};
    }

    Point ray() {
        const float boil = effect.style.boil;
        return towards(fixed.real(0, 7) + boiling.normal(boil)) * radius *
               (fixed.real(0.3, 1) + boiling.normal(0.4 * boil));
    }

    void star() {
        const float width = radius * fixed.scale(0.02, 0.2) * (1 - 0.7F * lived);
        const float hollow = fixed.maybe(0.6, lived * 0.8F);
        for (int part = 0; part < effect.style.parts; ++part) {
            const Point tip = ray();
            Stroke spike = stroke(tip * hollow, tip, width, 0);
            if (part % 3 == 0) spike.paint = spike.second_paint = {255, 0, 0};
            canvas.paint(spike);
        }
    }

    void embers() {
        const float width = radius * fixed.scale(0.015, 0.12);
        const float tail = fixed.maybe(0.5, fixed.real(0.1, 0.4));
        const Point fall(0, fixed.maybe(0.5, radius * lived * lived));
        for (int part = 0; part < 2 * effect.style.parts; ++part) {
            const Point at = ray() * (0.1F + 1.6F * std::sqrt(lived));
            canvas.paint(stroke(at + fall, at * (1 - tail) + fall, width * (1 - 0.6F * lived), width * 0.5F));
        }
    }

    /// From `first` to `last` round an ellipse, tapering to `taper` of its width.
    void arc(float first, float last, float width, float taper) {
        constexpr int kPieces = 12;
        const float flat = fixed.real(0.35, 1);
        const Point major = towards(effect.angle);
        const auto at = [&](float share) {
            const Point round = towards(std::lerp(first, last, share)) * radius;
            return major * round.y + Point(major.y, -major.x) * round.x * flat;
        };
        for (int piece = 0; piece < kPieces; ++piece) {
            const float from = static_cast<float>(piece) / kPieces;
            const float to = from + 1.0F / kPieces;
            canvas.paint(
                stroke(at(from), at(to), width * std::lerp(taper, 1.0F, from), width * std::lerp(taper, 1.0F, to)));
        }
    }

    void disc(float softness) {
        Stroke round = stroke({}, {}, radius, radius);
        round.softness = 1 + softness * radius;
        canvas.paint(round);
    }

    void flames() {
        const float softness = fixed.pick({0.0F, 0.4F, 0.8F});
        const float lace = fixed.maybe(0.7, fixed.real(0.4, 1));
        for (int part = 0; part < effect.style.parts / 2 + 2; ++part) {
            const Point at = ray() * 0.7F - Point(0, 0.3F * radius * lived);
            const float size = radius * fixed.real(0.2, 0.55);
            Stroke puff = stroke(at * 0.6F, at, size, size * 0.7F);
            puff.second_paint[0] *= fixed.real(0.3, 1.4);
            puff.pattern = random_pattern(fixed, 3 + size * fixed.real(0.1, 0.5));
            puff.pattern.phase += age * (0.03F + effect.style.boil);
            puff.softness = 1 + softness * size;
            puff.lace = lace;
            canvas.paint(puff);
        }
    }

    /// A ball of fire, all fine detail, that hollows out as it grows.
    void blast() {
        constexpr int kTongues = 11;
        const float hollow = fixed.real(0, 0.75) * std::sqrt(lived);
        const float lace = fixed.real(0.2, 0.7) + 0.3F * lived;
        const float wavelength = fixed.real(4, 11);
        for (int part = 0; part < kTongues; ++part) {
            const Point tip = towards(6.283F * static_cast<float>(part) / kTongues + fixed.normal(0.15)) * radius *
                              fixed.real(0.65, 0.9);
            Stroke tongue = stroke(tip * hollow, tip, radius * 0.12F, radius * 0.27F);
            tongue.paint[0] *= fixed.real(0.3, 1);
            tongue.second_paint = (tongue.second_paint + Paint(255, 0, 0)) / 2;
            tongue.pattern = random_pattern(fixed, wavelength);
            tongue.pattern.phase += age * 0.2F;
            tongue.softness = 1 + radius * 0.08F;
            tongue.lace = lace;
            canvas.paint(tongue);
        }
    }

    void flare() {
        for (int part = 0; part < 1 + effect.style.parts / 6; ++part) {
            const Point tip = ray() * 2;
            for (const float side : {-1.0F, 1.0F})
                canvas.paint(stroke({}, tip * side, radius * 0.07F * (1 - lived), 0));
        }
    }

    void number() {
        const float size = radius * 0.5F;
        const Point corner(fixed.normal(size), -size * (2 + fixed.real(0, 5) * lived));
        for (int line = 0; line < 4 + effect.style.parts / 2; ++line) {
            const Point digit = corner + Point(size * static_cast<float>(fixed.whole(-1, 1)), 0);
            const auto spot = [&] { return digit + Point{fixed.real(0, 0.7), fixed.real(0, 1.2)} * size; };
            const Point from = spot();
            canvas.paint(stroke(from, spot(), size * 0.1F, size * 0.1F));
        }
    }
};

}  // namespace

EffectStyle random_effect(Dice& dice, Shape shape, float size) {
    const bool is_light = shape == Shape::Glow || dice.odds(0.3);
    return {.shape = shape,
            .size = size,
            .life = shape == Shape::Number ? dice.real(15, 50) : dice.scale(4, 32),
            .step = dice.pick({0.0F, 0.0F, 0.0F, 1.0F, 2.0F, 3.0F, 4.0F}),
            .parts = dice.whole(3, 16),
            .paint = random_paint(dice, dice.odds(0.1) ? 10 : 140, 255),
            .opacity = shape == Shape::Bubble ? dice.real(0.2, 0.7) : std::min(dice.real(0.4, 1.5), 1.0F),
            .is_light = is_light,
            .growth = shape == Shape::Number ? 0 : dice.maybe(0.85, dice.real(0.1, 0.8)),
            .boil = dice.maybe(0.5, dice.scale(0.03, 0.6)),
            .fading = dice.pick({0.6F, 1.0F, 2.0F, 4.0F, 30.0F}),
            .changes_colour = shape != Shape::Number && dice.odds(0.08)};
}

float draw_effect(const Effect& effect, Point centre, float tall, Canvas& canvas) {
    const EffectStyle& style = effect.style;
    const float age = style.step > 0 ? std::floor(effect.age / style.step) * style.step : effect.age;
    const float lived = std::min(age / style.life, 1.0F);
    const float radius = tall * style.size * (1 - style.growth * (1 - std::sqrt(lived)));
    Brush brush{effect,
                canvas,
                centre,
                age,
                lived,
                radius,
                Dice(effect.seed),
                Dice(effect.seed + 1 + static_cast<unsigned>(age))};
    switch (style.shape) {
        case Shape::Star:
            brush.star();
            break;
        case Shape::Embers:
            brush.embers();
            return 0;
        case Shape::Ring:
            brush.arc(0, 6.283F, radius * 0.08F * (1 - lived) + 0.3F, 1);
            break;
        case Shape::Glow:
            brush.disc(0.9F);
            break;
        case Shape::Flames:
            brush.flames();
            break;
        case Shape::Blast:
            brush.blast();
            break;
        case Shape::Flare:
            brush.flare();
            break;
        case Shape::Bubble:
            brush.disc(0);
            break;
        case Shape::Number:
            brush.number();
            return 0;
        case Shape::Slash:
            brush.arc(-1.8F + 2.4F * lived, std::min(0.2F + 3 * lived, 1.2F),
                      radius * 0.02F * static_cast<float>(style.parts), 0);
            break;
    }
    return radius * 0.7F;
}

}  // namespace framewise::training
