#include "training/fights/rules.h"

#include <algorithm>

namespace framewise::training {
namespace {

/// A genre only shifts the odds: any trait can come with any.
enum class Genre { SpriteFighter, ModelFighter, Action, Indie };

AnimationRules random_animation(Dice& dice, Genre genre) {
    const bool is_sprite = dice.odds(std::array{0.9, 0.1, 0.06, 0.55}[static_cast<size_t>(genre)]);
    const auto [least, most] =
        is_sprite
            ? dice.pick<std::pair<int, int>>({{2, 2}, {2, 4}, {2, 4}, {3, 3}, {1, 5}, {2, 6}, {3, 6}, {4, 8}, {5, 5}})
            : std::pair{1, 1};
    return {.least_hold = least,
            .most_hold = most,
            .idle_hold = is_sprite ? dice.pick({1, 1, 2, 3, 4}) : 1,
            .idling = dice.maybe(genre == Genre::Indie ? 0.65 : 0.88, dice.scale(0.02, 0.3)),
            .tempo = dice.real(0.04, 0.2),
            .pace = dice.scale(0.6, 1.5),
            .easing = dice.real(0.5, 1.4),
            .friction = dice.real(0.72, 0.95),
            .lunge = dice.maybe(0.5, dice.real(0, 0.07)),
            .strike_hold = is_sprite ? dice.pick({0, 2, 4, 8, 16}) : dice.pick({0, 0, 0, 0, 0, 2, 6, 14, 25}),
            .hits_on_new_pose = !is_sprite || dice.odds(0.8),
            .snaps = dice.odds(0.3),
            .snaps_back = dice.odds(is_sprite ? 0.4 : 0.2),
            .redrawing = dice.maybe(is_sprite ? 0.6 : 0, dice.real(0.05, 0.5)),
            .cloth_runs = dice.odds(is_sprite ? 0.08 : 0.6),
            .has_smear = dice.odds(is_sprite ? 0.4 : 0.1),
            .ghosts = dice.maybe(0.1, dice.real(0.15, 0.5))};
}

void add_shake(Dice& dice, Genre genre, StopRules& stop) {
    const bool is_fighter = genre == Genre::SpriteFighter || genre == Genre::ModelFighter;
    stop.shake = dice.maybe(stop.freeze == Freeze::Actors ? 0.3 + 0.45 * is_fighter : 0.08, dice.scale(0.005, 0.06));
    stop.attackers_shake = dice.maybe(0.15, dice.real(0.2, 1));
    stop.shake_period = dice.pick({1, 1, 1, 1, 2, 2, 3, 0, 0});
    stop.shake_angle = dice.odds(0.75) ? 1.571F : dice.real(0, 3);
    stop.shake_fading = dice.pick({0.0F, 0.5F, 0.8F, 1.0F, 1.5F});
}

StopRules random_stop(Dice& dice, Genre genre) {
    const auto by_genre = [&](std::array<double, 4> values) { return values[static_cast<size_t>(genre)]; };
    StopRules stop;
    if (!dice.odds(by_genre({0.88, 0.88, 0.55, 0.3})))
        stop.freeze = dice.odds(genre == Genre::Action ? 0.35 : 0.7) ? Freeze::Picture : Freeze::Slow;
    const bool is_actors = stop.freeze == Freeze::Actors;
    stop.length = dice.scale(by_genre({3.5, 3, 2, 2}), by_genre({17, 18, 11, 9}));
    if (dice.odds(0.04)) stop.length = dice.scale(18, 110);
    stop.spread = dice.pick({0.0F, 0.15F, 0.3F, 0.5F});
    if (stop.freeze == Freeze::Slow) stop.crawl = dice.scale(0.02, 0.25);
    if (is_actors) stop.crawl = dice.maybe(by_genre({0, 0.4, 0.5, 0.1}), dice.scale(0.008, 0.13));
    stop.eases_out = stop.freeze == Freeze::Slow && dice.odds(0.35);
    stop.slow_tail = dice.maybe(is_actors ? 0.03 : 0.15, 0.3F);
    stop.no_stop = dice.maybe(0.1, dice.pick({0.2F, 0.4F, 1.0F}));
    stop.only_for_the_player = dice.odds(by_genre({0, 0, 0.6, 0.55}));
    stop.attacker_goes_on = dice.maybe(is_actors ? 0.1 : 0, dice.pick({0.5F, 1.0F}));
    stop.victim_goes_on = is_actors && dice.odds(by_genre({0.01, 0.03, 0.2, 0.15}));
    stop.victims_extra = dice.maybe(is_actors ? 0.14 : 0, dice.pick({1, 1, 2, 3, 5}));
    stop.reels_after =
        is_actors ? dice.pick({0, 0, 0, 0, 1, 1, 1, -1}) : dice.pick({0, 0, -1, -1, -1, dice.maybe(0.4, 1)});
    stop.reeling = dice.maybe(is_actors ? by_genre({0.3, 0.65, 0.2, 0.1}) : 0, dice.whole(2, 7));
    stop.drift = dice.maybe(is_actors ? by_genre({0.05, 0.45, 0.1, 0}) : 0, dice.scale(0.03, 0.35));
    stop.tremble = dice.maybe(is_actors ? by_genre({0, 0.35, 0.1, 0}) : 0, dice.scale(0.004, 0.03));
    stop.slide = dice.maybe(0.08, dice.scale(0.001, 0.015));
    stop.push = dice.maybe(0.92, dice.scale(0.012, 0.12));
    stop.signs_run = dice.odds(is_actors ? 0.88 : 0.4);
    stop.camera_stops = dice.odds(is_actors ? 0.35 : 0.8);
    stop.scenery_runs = is_actors || dice.odds(0.12);
    add_shake(dice, genre, stop);
    return stop;
}

std::vector<EffectStyle> random_burst(Dice& dice, int layers, float size, const StopRules& stop) {
    using enum Shape;
    std::vector<EffectStyle> burst;
    for (int layer = 0; layer < layers; ++layer) {
        const Shape shape = dice.pick(
            {Star, Star, Star, Embers, Embers, Ring, Glow, Glow, Flames, Flames, Blast, Blast, Flare, Number});
        EffectStyle& style = burst.emplace_back(
            random_effect(dice, shape, shape == Number ? dice.real(0.15, 0.4) : size * dice.scale(0.6, 1.6)));
        style.delay = dice.maybe(layer > 0 ? 0.3 : 0, dice.whole(1, 5));
        style.stops = dice.odds(stop.signs_run ? 0.1 : 0.95);
    }
    return burst;
}

SignRules random_signs(Dice& dice, Genre genre, StopRules& stop) {
    const bool is_plain = genre == Genre::Indie;
    const int layers = is_plain ? dice.pick({0, 0, 1, 1, 2, 3}) : dice.pick({dice.whole(0, 1), 1, 2, 2, 3, 3, 4, 5});
    const float size = dice.odds(is_plain ? 0.25 : 0.68) ? dice.real(0.35, 0.85) : dice.scale(0.06, 0.5);
    SignRules signs;
    // A game that slows its clock tends to do so before it draws the frame of contact.
    if (dice.odds(stop.freeze == Freeze::Slow ? 0.65 : std::array{0.3, 0.5, 0.5, 0.2}[static_cast<size_t>(genre)]))
        signs.delay = dice.odds(0.82) ? 1 : dice.whole(2, 3);
    // Where the sparks are late, so is the victim, as a rule. Only the attacker then shows where the stop starts.
    if (signs.delay > 0 && stop.reels_after == 0 && dice.odds(0.7)) stop.reels_after = dice.odds(0.7) ? 1 : -1;
    signs.hit = random_burst(dice, layers, size, stop);
    signs.guard = random_burst(dice, dice.maybe(0.85, std::min(layers, 3)), size * 0.8F, stop);
    if (dice.odds(0.3)) signs.guard.push_back(random_effect(dice, Shape::Bubble, dice.real(0.3, 0.6)));
    for (int trail = dice.pick({0, 0, 1, 1, 2}); trail > 0; --trail) {
        const Shape shape = dice.pick(
            {Shape::Slash, Shape::Slash, Shape::Slash, Shape::Slash, Shape::Flames, Shape::Embers, Shape::Star});
        EffectStyle& style = signs.swing.emplace_back(random_effect(dice, shape, dice.real(0.25, 0.8)));
        style.life = dice.scale(3, 18);
        style.stops = dice.odds(stop.signs_run ? 0.55 : 1);
    }
    if (dice.odds(0.6)) {
        signs.dust = {random_effect(dice, dice.pick({Shape::Flames, Shape::Flames, Shape::Embers, Shape::Ring}),
                                    dice.real(0.15, 0.45))};
        signs.dust[0].stops = !stop.scenery_runs;
    }
    signs.aura =
        random_effect(dice, dice.pick({Shape::Star, Shape::Flames, Shape::Glow, Shape::Embers}), dice.real(0.15, 0.6));
    signs.blink = dice.maybe(is_plain || genre == Genre::Action ? 0.7 : 0.25, dice.scale(1, 14));
    signs.charge_has_aura = dice.odds(0.5);
    signs.charge_blinks = dice.odds(0.35);
    signs.bloom = dice.maybe(genre == Genre::Action ? 0.5 : 0.05, dice.real(0.5, 2));
    signs.blinks_while_held = dice.odds(0.2);
    signs.blink_share = std::min(dice.real(0.3, 1.6), 1.0F);
    signs.blink_style = dice.pick({0, 0, 0, 1, 1, 2});
    signs.tint = dice.odds(0.65) ? Paint(255, 0, 0) : random_paint(dice, 80, 230);
    signs.flash = dice.maybe(0.15, dice.scale(0.04, 0.5));
    return signs;
}

CameraRules random_camera(Dice& dice, Genre genre) {
    CameraRules camera;
    const bool is_deep = genre == Genre::Action || genre == Genre::ModelFighter;
    if (genre == Genre::Action) {
        camera = {.viewpoint = Viewpoint::Behind, .yaw = dice.real(-1.35, 1.35), .tilt = dice.real(0.15, 0.7)};
    } else if (genre == Genre::Indie && dice.odds(0.45)) {
        camera = {.viewpoint = Viewpoint::Above, .yaw = dice.real(-1.6, 1.6), .tilt = 1};
    }
    camera.follow = dice.maybe(0.68, dice.scale(0.02, 0.5));
    camera.orbit = dice.maybe(genre == Genre::Action ? 0.5 : 0.15 * is_deep, dice.normal(0.007));
    camera.sway = dice.maybe(is_deep ? 0.2 : 0.03, dice.scale(0.003, 0.05));
    camera.breathing = dice.maybe(is_deep ? 0.45 : 0.12, dice.real(0.03, 0.25));
    camera.quake = dice.maybe(0.5, dice.scale(0.3, 6));
    camera.quake_fading = dice.real(0.68, 0.93);
    camera.quake_wave = dice.maybe(0.5, dice.real(0.8, 3.1));
    camera.quake_waits = dice.odds(0.15);
    camera.roll = dice.maybe(is_deep ? 0.35 : 0.08, dice.real(0.001, 0.006));
    camera.punch_in = dice.maybe(0.15, dice.real(0.01, 0.15));
    camera.snaps = !is_deep && dice.odds(0.4);
    return camera;
}

HabitRules random_habits(Dice& dice) {
    return {.acting = dice.pick({0.015F, 0.025F, 0.05F, 0.1F, 0.2F, 0.4F}),
            .hitting = dice.pick({0.0F, 0.25F, 0.4F, 0.5F, 0.6F, 0.7F, 0.85F, 1.0F}),
            .guarding = dice.pick({0.0F, 0.0F, 0.2F, 0.5F}),
            .launching = dice.pick({0.0F, 0.2F, 0.5F}),
            .cancelling = dice.pick({0.0F, 0.0F, 0.3F, 0.7F}),
            .many_hits = dice.maybe(0.3, 0.5F),
            .jumping = dice.pick({0.0F, 0.1F, 0.3F}),
            .charging = dice.maybe(0.3, 0.35F),
            .throwing = dice.maybe(0.14, 0.5F),
            .hanging = dice.maybe(0.2, 0.5F),
            .retaliating = dice.pick({0.0F, 0.0F, 0.3F, 1.5F}),
            .pausing = dice.maybe(0.07, 0.01F),
            .cutting = dice.maybe(0.05, 0.01F)};
}

}  // namespace

Rules random_rules(Dice& dice) {
    const auto genre = static_cast<Genre>(dice.whole(0, 3));
    Rules rules;
    const bool is_fighter = genre == Genre::SpriteFighter || genre == Genre::ModelFighter;
    rules.tall = is_fighter && dice.odds(0.7) ? dice.real(70, 165) : dice.scale(genre == Genre::Action ? 30 : 14, 90);
    // Only the part of a picture round the fight is drawn, which is all that differs from a frame with no fight.
    const auto sixteens = [&](float pixels, int least, int most) {
        return 16 * std::clamp(cvRound(pixels / 16), least, most);
    };
    rules.picture = {sixteens(rules.tall * 2.1F + 60, 11, 19), sixteens(rules.tall * 1.1F + 45, 7, 13)};
    rules.animation = random_animation(dice, genre);
    rules.pixel_size = dice.maybe(rules.animation.most_hold > 1 ? 0.5 : 0.03, dice.real(1.01, 1.2 + rules.tall / 80));
    rules.is_flat = dice.odds(0.08);
    rules.spacing = dice.pick({0.1F, 0.35F, 0.62F, 0.62F, 0.7F});
    rules.stop = random_stop(dice, genre);
    rules.signs = random_signs(dice, genre, rules.stop);
    rules.camera = random_camera(dice, genre);
    rules.habits = random_habits(dice);
    return rules;
}

}  // namespace framewise::training
