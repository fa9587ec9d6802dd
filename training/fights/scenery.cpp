#include "training/fights/scenery.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

namespace framewise::training {
namespace {

constexpr int kTextureSide = 256;

void add_noise(Canvas& canvas, Dice& dice, float roughness) {
    for (const int side : {3, 8, 24, 64, 150}) {
        const int kind = dice.pick({cv::INTER_NEAREST, cv::INTER_LINEAR, cv::INTER_LINEAR});
        for (cv::Mat& plane : canvas.planes) {
            cv::Mat noise(side, side, CV_32F);
            cv::RNG(dice.seed())
                .fill(noise, cv::RNG::NORMAL, 0, roughness * dice.real(0, plane.cols == kTextureSide ? 20 : 6));
            cv::resize(noise, noise, plane.size(), 0, 0, kind);
            plane += noise;
        }
    }
}

std::array<cv::Mat, 3> random_texture(Dice& dice, float busyness, const Paint& base) {
    Canvas canvas({kTextureSide, kTextureSide});
    for (int channel = 0; channel < 3; ++channel) canvas.planes[static_cast<size_t>(channel)] = base[channel];
    if (busyness > 0) add_noise(canvas, dice, busyness * dice.pick({0.0F, 0.4F, 1.0F}));
    const auto spot = [&] { return Point{dice.real(0, kTextureSide), dice.real(0, kTextureSide)}; };
    const float contrast = busyness * dice.real(0.2, 1);
    const double thickest = dice.scale(2, 25);
    for (int shape = dice.pick({0, 8, 40, 150}); shape > 0 && busyness > 0; --shape) {
        const Point from = spot();
        const Point way = dice.pick<Point>({{1, 0}, {0, 1}, towards(dice.real(0, 7))}) * dice.scale(2, 90);
        const float radius = dice.scale(0.5, thickest);
        canvas.paint({from, from + way, radius, radius, random_paint(dice), random_paint(dice),
                      dice.maybe(0.4, random_pattern(dice, dice.scale(4, 20))), contrast});
    }
    const float spacing = dice.real(10, 50);
    for (float at = dice.odds(0.3) ? 0 : kTextureSide; at < kTextureSide; at += spacing) {  // A training stage's grid.
        canvas.paint(
            {.from = {at, 0}, .to = {at, kTextureSide}, .from_radius = 0.3F, .to_radius = 0.3F, .opacity = contrast});
        canvas.paint(
            {.from = {0, at}, .to = {kTextureSide, at}, .from_radius = 0.3F, .to_radius = 0.3F, .opacity = contrast});
    }
    cv::GaussianBlur(canvas.planes[0], canvas.planes[0], {}, dice.scale(0.3, 1.4));
    const Picture picture = canvas.picture();
    return {picture.y, picture.u, picture.v};
}

cv::Matx33f moving_by(float x, float y) {
    return {1, 0, x, 0, 1, y, 0, 0, 1};
}

/// Fills rows of a picture from `first` on. `mapping` is from the picture to the texture, which repeats.
void warp_rows(const std::array<cv::Mat, 3>& texture, const cv::Matx33f& mapping, cv::Range rows,
               std::array<cv::Mat, 3>& picture) {
    for (size_t channel = 0; channel < 3 && !rows.empty(); ++channel) {
        const int step = channel == 0 ? 1 : 2;
        const auto size = static_cast<float>(step);
        const cv::Matx33f local = cv::Matx33f::diag({1 / size, 1 / size, 1}) * mapping *
                                  moving_by(0, static_cast<float>(rows.start)) * cv::Matx33f::diag({size, size, 1});
        cv::Mat part = picture[channel].rowRange(rows.start / step, rows.end / step);
        const int flags = cv::INTER_LINEAR | cv::WARP_INVERSE_MAP;
        if (local(2, 0) == 0 && local(2, 1) == 0) {
            cv::warpAffine(texture[channel], part, local.get_minor<2, 3>(0, 0), part.size(), flags, cv::BORDER_WRAP);
        } else {
            cv::warpPerspective(texture[channel], part, local, part.size(), flags, cv::BORDER_WRAP);
        }
    }
}

float stepped(float clock, float step) {
    return step > 0 ? std::floor(clock / step) * step : clock;
}

}  // namespace

Scenery::Scenery(const Rules& rules, Dice& dice) : rules_(&rules) {
    const float busyness = dice.pick({0.0F, 0.15F, 0.4F, 0.7F, 1.0F, 1.0F, 1.3F});
    const Paint base = random_paint(dice, 10, 220);
    const std::array textures{random_texture(dice, busyness, base),
                              random_texture(dice, std::max(busyness, 0.2F), (base + random_paint(dice)) / 2)};
    for (size_t channel = 0; channel < 3; ++channel) {
        // Tiled, since a warp is slow wherever it has to wrap.
        wall_[channel] = cv::repeat(textures[0][channel], 4, 4);
        floor_[channel] = cv::repeat(textures[1][channel], 4, 4);
        backdrop_[channel].create(channel == 0 ? rules.picture : rules.picture / 2, CV_8U);
    }
    const Viewpoint viewpoint = rules.camera.viewpoint;
    if (viewpoint == Viewpoint::Behind) horizon_ = rules.tall * dice.real(1.5, 5);
    if (viewpoint == Viewpoint::Side) horizon_ = dice.maybe(0.6, rules.tall * dice.real(0.3, 1));
    if (viewpoint != Viewpoint::Above) parallax_ = std::min(dice.real(0.2, 1.3), 1.0F);
    scroll_ = dice.maybe(0.12, dice.normal(0.5));
    flicker_ = dice.maybe(0.08, dice.real(0.01, 0.06));
    for (int flock = dice.pick({0, 0, 1, 1, 2, 3}); flock > 0; --flock) add_props(dice);
    for (int bar = dice.pick({0, 0, 1, 2}); bar > 0; --bar) {
        const Point from{dice.real(0, rules.picture.width * 0.6), dice.real(4, rules.picture.height * 0.3)};
        const float radius = dice.real(0.8, 4);
        hud_.push_back({from, from + Point(dice.real(15, 110), 0), radius, radius, random_paint(dice, 90)});
    }
    hud_seed_ = dice.maybe(0.5, dice.seed());
}

void Scenery::add_props(Dice& dice) {
    const bool drifts = dice.odds(0.4);
    const float size = dice.scale(0.6, drifts ? 10 : 30);
    const Point wind = dice.maybe(drifts ? 1 : 0, Point{dice.normal(0.7), dice.normal(0.7)});
    const Prop kind{.stroke = {.from = {},
                               .to = {},
                               .opacity = std::min(dice.real(0.2, 1.5), 1.0F),
                               .softness = dice.pick({1.0F, 1.0F, size})},
                    .drift = {},
                    .swing = dice.scale(0.05, 0.7),
                    .tempo = dice.scale(0.03, 0.4),
                    .flicker = dice.maybe(0.3, 0.4F),
                    .step = dice.maybe(0.5, static_cast<float>(dice.whole(2, 10)))};
    const bool in_step = dice.odds(0.5);
    const float band = dice.real(0, rules_->picture.height);
    const float spread = dice.pick({8.0F, 100.0F});
    const Paint paint = random_paint(dice);
    for (int count = std::min(dice.pick({2, 6, 20, 40}), cvRound(110 / size)); count > 0; --count) {
        Prop prop = kind;
        prop.stroke.from = {dice.real(0, 400), band + dice.normal(spread)};
        prop.stroke.from_radius = prop.stroke.to_radius = size * dice.real(0.6, 1.2);
        prop.stroke.paint = paint;
        prop.stroke.second_paint = random_paint(dice);
        prop.stroke.pattern = random_pattern(dice, 3 + size * 0.4F);
        prop.drift = wind * dice.real(0.5, 1.5);
        prop.phase = in_step ? 0 : std::round(dice.real(0, 99));
        props_.push_back(prop);
    }
}

void Scenery::draw_backdrop(const Camera& camera, float clock) {
    constexpr float kMiddle = 2 * kTextureSide;
    constexpr float kFarthest = 0.45F;  // The floor's scale where it meets the wall.
    const Point travel = camera.travel();
    const cv::Matx33f steadying = camera.steadying();
    const float turned = (camera.yaw - rules_->camera.yaw) * 250;
    const cv::Matx33f wall =
        moving_by(kMiddle + travel.x * parallax_ + scroll_ * clock - turned, kMiddle + travel.y * parallax_) *
        steadying;
    cv::Matx33f floor;
    int floor_row = rules_->picture.height;
    if (horizon_ > 0) {
        // A row's scale grows from 0 at the horizon to 1 where the fighters stand.
        const cv::Matx33f ground(1, travel.x / horizon_, travel.x, 0, -2, 0, 0, 1 / horizon_, 1);
        const Point turn = towards(camera.yaw);
        const cv::Matx33f turning(turn.y, turn.x, 0, -turn.x, turn.y, 0, 0, 0, 1);
        floor = moving_by(kMiddle, kMiddle) * turning * ground * moving_by(0, travel.y) * steadying;
        floor_row = std::clamp(cvRound(camera.stage.y - horizon_ * (1 - kFarthest)) / 2 * 2, 0, floor_row);
    }
    if (wall != drawn_for_[0]) warp_rows(wall_, wall, {0, floor_row}, backdrop_);
    if (floor != drawn_for_[1]) warp_rows(floor_, floor, {floor_row, rules_->picture.height}, backdrop_);
    drawn_for_ = {wall, floor};
}

void Scenery::draw_behind(const Camera& camera, float clock, Canvas& canvas) {
    draw_backdrop(camera, clock);
    const float light = 1 + flicker_ * std::sin(clock * 0.5F) * std::sin(clock * 0.13F);
    for (size_t channel = 0; channel < 3; ++channel)
        backdrop_[channel].convertTo(canvas.planes[channel], CV_32F, channel == 0 ? light : 1,
                                     channel == 0 ? -8 : -128);
    const Point moved = camera.project({}, parallax_) - camera.stage;
    for (const Prop& prop : props_) {
        const float time = stepped(clock + prop.phase, prop.step);
        const auto wrapped = [](float at, float period) { return at - period * std::floor((at + 20) / period); };
        Stroke stroke = prop.stroke;
        stroke.from += prop.drift * time + moved;
        stroke.from = {wrapped(stroke.from.x, 400), wrapped(stroke.from.y, 280)};
        stroke.to = stroke.from -
                    towards(prop.swing * std::sin(time * prop.tempo + prop.stroke.from.x)) * stroke.from_radius * 2;
        stroke.opacity *= 1 - prop.flicker * (1 + std::sin(time * prop.tempo * 3));
        stroke.pattern.phase += prop.flicker * time * 0.2F;
        canvas.paint(stroke);
    }
}

void Scenery::draw_hud(float clock, float health, int hits, Canvas& canvas) const {
    for (Stroke bar : hud_) {
        bar.to = bar.from + (bar.to - bar.from) * std::max(health, 0.05F);
        canvas.paint(bar);
    }
    if (hud_seed_ == 0) return;
    // A count of hits, and a timer or a frame counter.
    Dice dice(hud_seed_);
    for (const int shown : {hits, static_cast<int>(clock) / dice.pick({1, 1, 6, 60})}) {
        const Point corner{dice.real(0, rules_->picture.width), dice.real(5, rules_->picture.height * 0.9)};
        const EffectStyle digits{
            .shape = Shape::Number, .size = dice.real(8, 20), .parts = 4, .paint = random_paint(dice, 150)};
        draw_effect({digits, {}, 0, hud_seed_ + static_cast<unsigned>(shown)}, corner + Point(0, digits.size), 1,
                    canvas);
    }
}

}  // namespace framewise::training
