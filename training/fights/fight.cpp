#include "training/fights/fight.h"

#include <algorithm>

namespace framewise::training {

using Doing = Fighter::Doing;

Fight::Fight(const Rules& game, Dice& dice) : rules(game), camera(game, dice), dice_(dice) {
    reach_ = dice.real(0.6, game.tall > 100 ? 1.05 : 1.4);
    health_easing_ = dice.pick({1.0F, 1.0F, 0.15F});
    const float side = dice.sign();
    actors.push_back({Fighter(game, dice, true, {-side * reach_ * dice.real(0.3, 0.8), 0, 0})});
    actors.push_back({Fighter(game, dice, false, {side * reach_ * dice.real(0.3, 0.6), 0, 0})});
    const float room = static_cast<float>(game.picture.width) / game.tall / 2;
    for (int more = game.tall > 90 ? dice.maybe(0.1, 1) : dice.pick({0, 0, 1, 2, 3}); more > 0; --more)
        actors.push_back({Fighter(game, dice, false, {dice.real(-room, room), 0, dice.real(-0.6, 2)})});
}

void Fight::after(int ticks, std::function<void()> action) {
    if (ticks <= 0) return action();
    cues_.push_back({ticks, std::move(action)});
}

void Fight::burst(const std::vector<EffectStyle>& styles, cv::Point3f place, float size) {
    for (EffectStyle style : styles) {
        style.size *= size * dice_.real(0.85, 1.15);
        effects.push_back({style, place, dice_.real(0, 7), dice_.seed(), 0, style.delay});
    }
}

float Fight::crawl_of(const Actor& actor) const {
    const StopRules& stop = rules.stop;
    if (!stop.eases_out) return stop.crawl;
    const float done = 1 - static_cast<float>(actor.stop_left) / static_cast<float>(actor.stop_length);
    return 0.45F * done * done;
}

void Fight::tick() {
    ++ticks_;
    const StopRules& stop = rules.stop;
    if (pause_left_ > 0) {
        --pause_left_;
        if (!shows_menu && dimming > 0) advance_signs(1);  // A super move's flourish plays on.
        return;
    }
    dimming = 0;
    shows_menu = false;
    is_held = actors[leader_].stop_left > 0;
    float world_rate = slow_left_ > 0 && !is_held ? 0.5F + 0.5F / static_cast<float>(slow_left_--) : 1;
    if (is_held && stop.freeze != Freeze::Actors) world_rate = crawl_of(actors[leader_]);
    const float held_rate = is_held ? crawl_of(actors[leader_]) : world_rate;
    world_clock += stop.scenery_runs ? 1 : world_rate;
    advance_signs(held_rate);

    for (Cue& cue : std::exchange(cues_, {})) after(cue.wait - 1, std::move(cue.action));
    for (Actor& actor : actors) advance_actor(actor, world_rate);
    for (size_t who = 0; who < actors.size(); ++who) {
        if (actors[who].is_held || actors[who].stop_left > 0) continue;
        if (actors[who].fighter.strikes()) swing(who);
        decide(who);
    }
    std::erase_if(projectiles, [&](Projectile& shot) {
        shot.place.x += shot.speed * world_rate;
        const bool lands = !is_held && std::abs(shot.place.x - actors[1 - shot.thrower].fighter.place.x) < 0.25F;
        if (lands) hit(shot.thrower, shot.place, true);
        return lands || std::abs(shot.place.x) > 8;
    });

    if (!is_held) keep_apart(world_rate);
    keep_within_walls();
    const cv::Point3f first = actors[0].fighter.place;
    const cv::Point3f second = actors[1].fighter.place;
    const bool quake_is_held = is_held && (rules.camera.quake_waits || (!stop.signs_run && stop.camera_stops));
    camera.advance((first + second) / 2, std::abs(first.x - second.x), is_held, stop.camera_stops ? held_rate : 1,
                   quake_is_held ? 0 : 1);
    if (!is_held && actors[leader_].stop_left == 0) interrupt();
}

void Fight::keep_apart(float rate) {
    cv::Point3f& first = actors[0].fighter.place;
    cv::Point3f& second = actors[1].fighter.place;
    const float overlap = rules.spacing * reach_ - std::abs(second.x - first.x);
    if (overlap < 1e-3F || actors[0].is_held || actors[1].is_held) return;
    const float push = std::copysign(std::min(overlap, 0.08F * rate), second.x - first.x);
    if (actors[0].fighter.doing == Doing::Reeling) second.x += push;
    if (actors[0].fighter.doing != Doing::Reeling) first.x -= push;
}

void Fight::advance_signs(float rate) {
    for (Effect& effect : effects) {
        const float step = effect.style.stops ? rate : 1;
        if (effect.wait == 0) effect.age += step;
        if (effect.wait > 0 && step > 0.5F) --effect.wait;
    }
    std::erase_if(effects, [](const Effect& effect) { return effect.age >= effect.style.life; });
    const float step = rules.stop.signs_run ? 1 : rate;
    for (Actor& actor : actors) actor.blink -= step;
    flash *= std::pow(0.6F, step);
    health += (true_health_ - health) * health_easing_ * step;
}

void Fight::advance_actor(Actor& actor, float world_rate) {
    const StopRules& stop = rules.stop;
    Fighter& fighter = actor.fighter;
    actor.is_held = actor.stop_left > 0;
    const float rate = actor.is_held ? std::max(crawl_of(actor), actor.is_victim ? stop.drift : 0) : world_rate;
    if (fighter.advance(rate)) {
        burst(rules.signs.dust, fighter.place);
        if (dice_.odds(fighter.doing == Doing::Reeling ? 0.5 : 0.15)) camera.kick(0.7F);
    }
    if (rules.animation.cloth_runs) fighter.shown.cloth_clock += world_rate;
    actor.shake = {};
    const Point way = towards(stop.shake_angle) * stop.shake;
    const auto swing = [&] {
        return stop.shake_period > 0 ? static_cast<float>(ticks_ / stop.shake_period % 2 * 2 - 1)
                                     : dice_.real(-1, 1);  // NOLINT(bugprone-integer-division)
    };
    if (actor.is_held) {
        const float done = 1 - static_cast<float>(actor.stop_left--) / static_cast<float>(actor.stop_length);
        actor.shake =
            way * swing() * std::max(1 - stop.shake_fading * done, 0.0F) * (actor.is_victim ? 1 : stop.attackers_shake);
        fighter.place.x -= fighter.shown.facing * stop.slide;
        if (stop.tremble > 0) fighter.shown.pose = pose_near(fighter.shown.pose, stop.tremble, dice_);
    } else if (fighter.is_charging() && world_rate == 1) {
        actor.shake = way * swing() * 0.4F;
        if (ticks_ % 6 == 0 && rules.signs.charge_has_aura)
            burst({rules.signs.aura}, fighter.place - cv::Point3f(0, 0.5F, 0));
        if (ticks_ % 6 == 0 && rules.signs.charge_blinks) actor.blink = 3;
    }
}

/// A camera that does not follow has walls in its view. A victim in the corner pushes its attacker away.
void Fight::keep_within_walls() {
    const float wall = 0.4F * static_cast<float>(rules.picture.width) / rules.tall;
    for (size_t who = 0; who < actors.size() && rules.camera.follow < 0.04F; ++who) {
        Fighter& fighter = actors[who].fighter;
        const float beyond = fighter.place.x - std::clamp(fighter.place.x, -wall, wall);
        fighter.place.x -= beyond;
        if (who < 2 && fighter.doing == Doing::Reeling && !actors[1 - who].is_held)
            actors[1 - who].fighter.place.x -= beyond;
    }
}

void Fight::decide(size_t who) {
    Fighter& fighter = actors[who].fighter;
    if (fighter.is_dummy || fighter.doing == Doing::Attacking || fighter.doing == Doing::Reeling) return;
    const HabitRules& habits = rules.habits;
    const float gap = who < 2 ? actors[1 - who].fighter.place.x - fighter.place.x : dice_.real(-2, 2) * reach_;
    const float way = gap > 0 ? 1 : -1;
    const float eagerness =
        habits.acting * (who == 0 ? 1 : habits.retaliating * 0.3F + 0.1F * static_cast<float>(who > 1));
    if (fighter.doing == Doing::Walking) {
        if (dice_.odds(0.03) || (who < 2 && std::abs(gap) < reach_ * 0.85F)) fighter.stand();
    } else if (fighter.is_airborne()) {
        if (dice_.odds(0.07)) fighter.attack(false);
    } else if (dice_.odds(eagerness)) {
        fighter.shown.facing = way;
        if (dice_.odds(std::abs(gap) > reach_ ? 0.85 : 0.06)) {
            fighter.walk(std::abs(gap) > reach_ ? way : -way);
            if (dice_.odds(0.3)) burst(rules.signs.dust, fighter.place);
        } else if (dice_.odds(habits.jumping)) {
            fighter.jump();
        } else {
            fighter.attack(false);
        }
    }
}

void Fight::swing(size_t who) {
    const Fighter& fighter = actors[who].fighter;
    const float way = fighter.shown.facing;
    const cv::Point3f tip =
        fighter.place + cv::Point3f(way * reach_ * 0.65F, -dice_.real(0.25, 0.8) * fighter.look.tall, 0);
    if (fighter.throws && who < 2)
        return projectiles.push_back({tip - cv::Point3f(way * 0.3F, 0, 0), way * dice_.real(0.025, 0.08), who});
    burst(rules.signs.swing, (tip * 2 + fighter.place - cv::Point3f(0, 0.5F, 0)) / 3);
    const bool reaches = who < 2 && std::abs(actors[1 - who].fighter.place.x - tip.x) < reach_ * 0.8F;
    if (reaches && actors[1 - who].stop_left == 0 && !is_held && dice_.odds(rules.habits.hitting))
        return hit(who, tip, false);
    if (dice_.odds(0.1)) camera.kick(0.6F);  // A blow to the ground.
}

void Fight::hit(size_t who, cv::Point3f place, bool is_thrown) {
    const StopRules& stop = rules.stop;
    Actor& attacker = actors[who];
    Actor& victim = actors[1 - who];
    const bool guards = dice_.odds(rules.habits.guarding);
    const float length = stop.length * std::exp(dice_.normal(stop.spread)) * (guards ? 0.8F : 1);
    const bool stops = !dice_.odds(stop.no_stop) && (who == 0 || !stop.only_for_the_player);
    const int ticks = stops ? std::clamp(cvRound(length), 2, 120) : 0;
    const bool attacker_stops = !dice_.odds(is_thrown ? 0.7 : stop.attacker_goes_on);
    if (stop.freeze != Freeze::Actors) {
        for (Actor& actor : actors) actor.stop_left = actor.stop_length = ticks;
    } else {
        if (attacker_stops) attacker.stop_left = attacker.stop_length = ticks;
        if (stops && !(stop.victim_goes_on && attacker_stops))
            victim.stop_left = victim.stop_length = ticks + stop.victims_extra;
    }
    leader_ = attacker.stop_left > 0 ? who : 1 - who;
    attacker.is_victim = false;
    victim.is_victim = true;
    had_spark = !(guards ? rules.signs.guard : rules.signs.hit).empty() || rules.signs.flash > 0 ||
                (!guards && rules.signs.blink > 0);
    slow_left_ = dice_.maybe(stop.slow_tail, dice_.whole(8, 25));

    victim.fighter.velocity = {};
    const int free_after = victim.stop_left + 1;
    after(rules.signs.delay, [=, this, &victim] { show_hit(victim, place, guards); });
    after(stop.reels_after < 0 ? free_after : stop.reels_after,
          [=, this, &victim] { victim.fighter.reel(guards, rules.stop.reeling); });
    after(free_after, [=, this, &attacker, &victim] { release(attacker, victim, guards); });
}

void Fight::show_hit(Actor& victim, cv::Point3f place, bool guards) {
    burst(guards ? rules.signs.guard : rules.signs.hit, place, dice_.scale(0.7, 1.4));
    if (!guards && dice_.odds(0.92))
        victim.blink = rules.signs.blinks_while_held && rules.signs.blink > 0 && rules.stop.signs_run
                           ? static_cast<float>(victim.stop_left + 1)
                           : rules.signs.blink;
    flash = rules.signs.flash;
    if (dice_.odds(0.8)) camera.kick(dice_.real(0.4, 1.3));
    true_health_ -= dice_.real(0.02, 0.12);
    if (health_easing_ == 1) health = true_health_;
    ++hits;
}

void Fight::release(Actor& attacker, Actor& victim, bool guards) {
    if (victim.stop_left > 0) return;  // It has been hit again.
    Fighter& struck = victim.fighter;
    const float push = attacker.fighter.shown.facing * rules.stop.push * dice_.real(0.6, 1.4);
    if (!struck.is_dummy) struck.velocity.x = struck.is_airborne() ? push * 0.3F : push;
    if (dice_.odds(0.25) && attacker.stop_left == 0) attacker.fighter.velocity.x -= push * 0.5F;
    if (!guards && !struck.is_dummy && dice_.odds(rules.habits.launching)) {
        struck.velocity = {push * 0.3F, -dice_.real(0.03, 0.08)};
        struck.place.y = std::min(struck.place.y, -1e-3F);
    }
    if (dice_.odds(0.25)) burst(rules.signs.dust, struck.place);
    if (dice_.odds(rules.habits.cancelling) && attacker.stop_left == 0) attacker.fighter.attack(true);
}

/// A pause, a super move's flourish or a cut. The first two stop everything, and are no hitlag.
void Fight::interrupt() {
    if (dice_.odds(rules.habits.cutting)) camera.cut();
    if (!dice_.odds(rules.habits.pausing) || actors[1 - leader_].stop_left > 0) return;
    pause_left_ = dice_.whole(8, 45);
    dimming = dice_.maybe(0.7, dice_.real(0.3, 0.7));
    shows_menu = dimming > 0 && dice_.odds(0.5);
    if (dimming > 0 && !shows_menu) burst({rules.signs.aura}, actors[0].fighter.place - cv::Point3f(0, 0.6F, 0), 2);
}

}  // namespace framewise::training
