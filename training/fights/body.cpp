#include "training/fights/body.h"

#include <algorithm>

namespace framewise::training {
namespace {

constexpr int kSkins = 9;

/// Places are in the body's heights: forwards, down from its feet, and towards its far side.
class Sketch {
public:
    Sketch(const Look& look, const Figure& figure, Point feet, float tall, float yaw)
        : look_(look), figure_(figure), feet_(feet), tall_(tall), yaw_(yaw) {}

    cv::Point3f limb(cv::Point3f root, float angle, float length, float from_width, float to_width) {
        const Point way = towards(angle) * length;
        const cv::Point3f tip = root + cv::Point3f(way.x, way.y, root.z * 0.4F);
        Stroke stroke = look_.skins[strokes.size() % kSkins];
        stroke.from = project(root);
        stroke.to = project(tip);
        stroke.from_radius = from_width * tall_;
        stroke.to_radius = to_width * tall_;
        // A turning limb shows another part of its surface.
        stroke.pattern.phase += figure_.redrawn + 0.4F * (figure_.pose[kTwist] + yaw_ + 0.3F * angle);
        strokes.push_back(stroke);
        return tip;
    }

    cv::Point3f two_bones(cv::Point3f root, Joint upper, float length, float width) {
        const Pose& pose = figure_.pose;
        const cv::Point3f middle = limb(root, pose[upper], length, width, width * 0.8F);
        return limb(middle, pose[upper] + 0.7F * pose[upper + 1], length, width * 0.8F, width * 0.6F);
    }

    void person() {
        const Pose& pose = figure_.pose;
        const float width = look_.stoutness;
        const float leg = 0.27F - look_.head * 0.4F;
        const cv::Point3f hips(0.05F * pose[kLean], -leg * (1.9F - 0.25F * std::abs(pose[kThigh])), 0);
        const Point spine = towards(3.1416F - 0.5F * pose[kLean]) * (0.36F - look_.head * 0.5F);
        const cv::Point3f neck = hips + cv::Point3f(spine.x, spine.y, 0);
        const cv::Point3f shoulder(0.06F * std::sin(pose[kTwist]), 0.03F, 0.09F);
        cloths(neck, hips);
        two_bones(neck + shoulder, kFarArm, 0.18F, width * 0.8F);
        two_bones(hips + cv::Point3f(0, 0, 0.06F), kFarThigh, leg, width);
        limb(hips, 3.1416F - 0.5F * pose[kLean], 0.32F - look_.head * 0.5F, width * 1.4F, width * 1.7F);
        two_bones(hips - cv::Point3f(0, 0, 0.06F), kThigh, leg, width);
        limb(neck - cv::Point3f(0, look_.head * 0.7F, 0), 3.1416F - pose[kNod], look_.head * 0.4F, look_.head,
             look_.head);
        weapon(two_bones(neck - cv::Point3f(shoulder.x, -shoulder.y, shoulder.z), kArm, 0.18F, width * 0.8F));
    }

    void blob() {
        const Pose& pose = figure_.pose;
        const float squash = 1 + 0.2F * std::tanh(pose[kThigh] - look_.rest[kThigh]);
        const float width = (0.14F + 2 * look_.stoutness) * squash;
        const cv::Point3f top = limb({0, -width, 0}, 3.1416F - 0.4F * pose[kLean],
                                     std::max(0.75F / squash - 2 * width, 0.03F), width, width * 0.8F);
        limb(top + cv::Point3f(width * 0.4F, 0, 0), pose[kNod], 0.05F, look_.head * 0.6F, look_.head * 0.4F);
        weapon(limb(top, pose[kArm], width, look_.stoutness * 0.6F, look_.stoutness * 0.4F));
    }

    void weapon(cv::Point3f hand) {
        const float angle = figure_.pose[kArm] + 0.7F * figure_.pose[kForearm] + figure_.pose[kWrist];
        if (look_.weapon > 0) limb(hand, angle, look_.weapon, look_.weapon_width, look_.weapon_width * 0.5F);
        for (int piece = 0; figure_.smear > 0 && piece < 6; ++piece) {
            const float turned = angle + 0.3F * static_cast<float>(piece) * figure_.smear;
            const Point edge = towards(turned) * (0.25F + look_.weapon * 0.7F);
            const float width = 0.016F * static_cast<float>(6 - piece) * figure_.smear;
            limb(hand + cv::Point3f(edge.x, edge.y, 0), turned + 1.7F, 0.1F + 0.2F * look_.weapon, width, width * 0.8F);
            strokes.back().paint = strokes.back().second_paint = {240, look_.skins[0].paint[1] / 2, 0};
            strokes.back().outline = strokes.back().shading = 0;
        }
    }

    std::vector<Stroke> strokes;

private:
    void cloths(cv::Point3f neck, cv::Point3f hips) {
        float number = 0;
        for (const float length : look_.cloths) {
            const float swing = figure_.cloth_clock * (0.14F + 0.05F * number) + number;
            const float width = look_.stoutness * (1.2F - 0.3F * number);
            const cv::Point3f middle =
                limb(number == 1 ? hips : neck, -0.7F + 0.3F * std::sin(swing), length / 2, width, width);
            limb(middle, -0.6F + 0.5F * std::sin(swing - 1), length / 2, width, width / 2);
            ++number;
        }
    }

    [[nodiscard]] Point project(cv::Point3f place) const {
        const float forwards = place.x * figure_.facing;
        const float depth = forwards * std::sin(yaw_) + place.z * std::cos(yaw_);
        return feet_ + Point(forwards * std::cos(yaw_) - place.z * std::sin(yaw_), place.y - 0.25F * depth) * tall_;
    }

    const Look& look_;
    const Figure& figure_;
    Point feet_;
    float tall_;
    float yaw_;
};

}  // namespace

Pose pose_near(const Pose& pose, float deviation, Dice& dice) {
    Pose near = pose;
    for (float& angle : near.val) angle += dice.normal(deviation);
    return near;
}

Look random_look(Dice& dice, const Rules& rules, bool is_player) {
    const bool is_creature = rules.tall < 75 && dice.odds(is_player ? 0.12 : 0.4);
    Look look;
    if (is_creature) look.build = is_player && dice.odds(0.4) ? Build::Weapon : Build::Blob;
    look.tall = is_creature && !is_player ? dice.real(0.45, 1.5) : dice.real(0.85, 1.15);
    look.stoutness = dice.real(0.035, 0.095);
    look.head = rules.tall < 60 ? dice.real(0.07, 0.24) : dice.real(0.06, 0.1);
    look.weapon = dice.maybe(look.build == Build::Weapon ? 1 : 0.45, dice.real(0.3, 0.8));
    look.weapon_width = look.build == Build::Weapon ? dice.real(0.06, 0.16) : dice.scale(0.01, 0.07);
    for (int cloth = dice.pick({0, 0, 1, 2, 3}); cloth > 0; --cloth) look.cloths.push_back(dice.real(0.12, 0.6));
    look.rest = pose_near({0.1F, 0, 0, 0.6F, 1.2F, -0.2F, 1.2F, 0.45F, -0.5F, -0.3F, -0.3F, 0.5F}, 0.2F, dice);
    look.sway = pose_near({}, 1, dice);

    const Paint theme = random_paint(dice);
    const double drawn = rules.is_flat ? 0 : 1;
    const float variety = dice.maybe(drawn, dice.pick({0.1F, 0.4F, 0.7F, 1.0F, 1.0F}));
    const float detail = dice.maybe(0.88 * drawn, dice.real(0.15, 0.9));
    const float shading = dice.maybe(0.65 * drawn, dice.real(0.2, 0.8));
    const float outline = dice.maybe(0.35 * drawn, dice.real(0.2, 0.9));
    for (int skin = 0; skin < kSkins; ++skin) {
        const Paint paint = theme + (random_paint(dice) - theme) * variety;
        const Paint second = paint + (random_paint(dice) - paint) * detail;
        const float wavelength = std::max(rules.tall * dice.scale(0.05, 0.3), 4.0F);
        look.skins.push_back({.from = {},
                              .to = {},
                              .paint = paint,
                              .second_paint = second,
                              .pattern = random_pattern(dice, wavelength),
                              .shading = shading,
                              .outline = outline});
    }
    return look;
}

std::vector<Stroke> strokes_of(const Look& look, const Figure& figure, Point feet, float tall, float yaw) {
    Sketch sketch(look, figure, feet, tall * look.tall, yaw);
    if (look.build == Build::Person) sketch.person();
    if (look.build == Build::Blob) sketch.blob();
    if (look.build == Build::Weapon) sketch.weapon({0.1F * figure.pose[kLean], -0.5F + 0.15F * figure.pose[kThigh], 0});
    return std::move(sketch.strokes);
}

}  // namespace framewise::training
