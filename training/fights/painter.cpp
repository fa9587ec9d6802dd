#include "training/fights/painter.h"

#include <algorithm>
#include <numeric>

#include "model/network.h"

namespace framewise::training {
namespace {

constexpr int kBodyCell = 2 * kCellPixels;

float tint_of(const Actor& actor, const SignRules& signs) {
    if (actor.blink <= 0) return 0;
    if (signs.blink_style == 1) return signs.blink_share * std::min(actor.blink / std::max(signs.blink, 1.0F), 1.0F);
    return signs.blink_style == 2 && cvCeil(actor.blink) % 4 >= 2 ? 0 : signs.blink_share;
}

}  // namespace

Painter::Painter(const Rules& rules, Dice& dice)
    : scenery_(rules, dice),
      canvas_(rules.picture),
      shadow_(dice.maybe(0.55, dice.real(0.15, 0.6))),
      hitboxes_(dice.maybe(0.05, dice.real(0.15, 0.4))) {
    canvas_.pixel_size = rules.pixel_size;
}

void Painter::mark(Point centre, float radius, unsigned bits, DrawnFrame& frame) const {
    const cv::Size cells = canvas_.planes[0].size() / kBodyCell;
    const auto cell = [](float at) { return cvFloor(at / kBodyCell); };
    for (int row = std::max(cell(centre.y - radius), 0); row <= std::min(cell(centre.y + radius), cells.height - 1);
         ++row) {
        for (int column = std::max(cell(centre.x - radius), 0);
             column <= std::min(cell(centre.x + radius), cells.width - 1); ++column) {
            const int number = row * cells.width + column;
            frame.bodies[static_cast<size_t>(number)] |= static_cast<std::uint8_t>(bits);
        }
    }
}

void Painter::draw_actor(const Fight& fight, size_t who, DrawnFrame& frame) {
    const Rules& rules = fight.rules;
    const Actor& actor = fight.actors[who];
    const Fighter& fighter = actor.fighter;
    const float tall = fight.camera.scale_at(fighter.place);
    Point feet = fight.camera.project(fighter.place) + actor.shake * tall;
    const float grid = std::max(rules.pixel_size, rules.camera.snaps ? 1.0F : 0.01F);
    feet = Point(std::round(feet.x / grid), std::round(feet.y / grid)) * grid;
    const float yaw = rules.camera.viewpoint == Viewpoint::Above ? 0.4F : fight.camera.yaw + 0.3F;
    std::vector<Stroke> strokes = strokes_of(fighter.look, fighter.shown, feet, tall, yaw);

    const Point ground = fight.camera.project({fighter.place.x, 0, fighter.place.z});
    const Point spread(tall * (0.15F + 0.08F * fighter.shown.pose[kThigh]), 0);
    canvas_.paint({.from = ground - spread,
                   .to = ground + spread,
                   .from_radius = tall * 0.06F,
                   .to_radius = tall * 0.06F,
                   .opacity = shadow_,
                   .softness = tall * 0.03F});
    for (Stroke ghost : strokes_[who]) {
        ghost.opacity = rules.animation.ghosts;
        canvas_.paint(ghost);
    }
    const bool moved = !actor.is_held && fighter.shown.pose != figures_[who].pose;
    const unsigned bits = 1U << kBodyIsHere | unsigned{moved} << kBodyMoved | unsigned{actor.is_held} << kBodyIsHalted;
    const float tint = tint_of(actor, rules.signs);
    for (Stroke& stroke : strokes) {
        for (Paint* paint : {&stroke.paint, &stroke.second_paint}) *paint += (rules.signs.tint - *paint) * tint;
        stroke.shading *= 1 - tint;
        canvas_.paint(stroke);
        for (const float share : {0.0F, 0.5F, 1.0F})
            mark(stroke.from + (stroke.to - stroke.from) * share, stroke.to_radius * 0.7F, bits, frame);
    }
    const float height = tall * fighter.look.tall;
    const Point chest = feet - Point(0, height * 0.6F);
    const float glow = rules.signs.bloom * height;
    if (glow > 0)
        canvas_.paint({chest, chest, glow, glow, rules.signs.tint, rules.signs.tint, {}, 0.8F * tint, true, glow});
    canvas_.paint({.from = feet - Point(0, height * 0.25F),
                   .to = (strokes.back().from + feet - Point(0, height)) / 2,
                   .from_radius = height * 0.28F,
                   .to_radius = height * 0.28F,
                   .paint = {150, -50, -60},
                   .opacity = hitboxes_});
    frame.boxes[who] = {(feet.x - 0.32 * height) / kCellPixels, (feet.y - height) / kCellPixels,
                        0.64 * height / kCellPixels, height / kCellPixels};
    figures_[who] = fighter.shown;
    strokes_[who] = std::move(strokes);
}

DrawnFrame Painter::draw(const Fight& fight) {
    const Camera& camera = fight.camera;
    const size_t count = fight.actors.size();
    figures_.resize(count);
    strokes_.resize(count);
    DrawnFrame frame{{},
                     std::vector<std::uint8_t>(static_cast<size_t>((fight.rules.picture / kBodyCell).area())),
                     std::vector<Box>(count)};
    scenery_.draw_behind(camera, fight.world_clock, canvas_);
    canvas_.wash({}, fight.dimming);

    std::vector<size_t> order(count);
    std::iota(order.rbegin(), order.rend(), size_t{0});
    std::ranges::stable_sort(order, std::greater{},
                             [&](size_t who) { return camera.depth_of(fight.actors[who].fighter.place); });
    for (const size_t who : order) draw_actor(fight, who, frame);

    std::vector<Effect> effects = fight.effects;
    for (const Projectile& shot : fight.projectiles) {
        Effect& ball =
            effects.emplace_back(Effect{fight.rules.signs.aura, shot.place, 0, 1, std::fmod(fight.world_clock, 6.0F)});
        ball.style.life = 20;
        ball.style.size = std::min(ball.style.size, 0.3F);
    }
    for (const Effect& effect : effects) {
        if (effect.wait > 0) continue;
        const Point centre = camera.project(effect.place);
        const float radius = draw_effect(effect, centre, camera.scale_at(effect.place), canvas_);
        if (radius > 0) mark(centre, radius * 0.7F, 1U << kEffectIsHere, frame);
    }
    canvas_.wash(fight.rules.signs.tint, fight.flash);
    scenery_.draw_hud(fight.world_clock, fight.health, fight.hits, canvas_);
    if (fight.shows_menu) {
        const Point middle = camera.stage - Point(0, 50);
        canvas_.paint({middle - Point(30, 0),
                       middle + Point(30, 0),
                       20,
                       20,
                       {40, 9, 0},
                       {230, 0, 0},
                       {{0.2F, 0}, {0, 0.12F}, 0, 8}});
    }
    frame.picture = canvas_.picture();
    return frame;
}

}  // namespace framewise::training
