// A made-up game, played a tick at a time. It knows exactly who is stopped on each.
#pragma once

#include <functional>
#include <vector>

#include "training/fights/camera.h"
#include "training/fights/fighter.h"

namespace framewise::training {

struct Actor {
    Fighter fighter;
    int stop_left = 0;  ///< Ticks of hitlag still to come,
    int stop_length = 0;
    bool is_held = false;  ///< and whether this tick was one.
    bool is_victim = false;
    float blink = 0;  ///< Ticks of tint left.
    Point shake{};
};

struct Projectile {
    cv::Point3f place;
    float speed = 0;
    size_t thrower = 0;
};

class Fight {
public:
    Fight(const Rules& game, Dice& dice);

    void tick();

    const Rules& rules;
    std::vector<Actor> actors;  ///< The first two fight, and any others stand by.
    std::vector<Effect> effects;
    std::vector<Projectile> projectiles;
    Camera camera;
    bool is_held = false;    ///< The attacker is, or the victim where only it stops.
    bool had_spark = false;  ///< The latest hit did.
    float world_clock = 0;
    float flash = 0;
    float dimming = 0;
    bool shows_menu = false;
    float health = 1;  ///< As the HUD shows it.
    int hits = 0;

private:
    struct Cue {
        int wait = 0;
        std::function<void()> action;
    };

    [[nodiscard]] float crawl_of(const Actor& actor) const;
    void advance_actor(Actor& actor, float world_rate);
    void keep_apart(float rate);
    void keep_within_walls();
    void advance_signs(float rate);
    void decide(size_t who);
    void swing(size_t who);
    void hit(size_t who, cv::Point3f place, bool is_thrown);
    void show_hit(Actor& victim, cv::Point3f place, bool guards);
    void release(Actor& attacker, Actor& victim, bool guards);
    void interrupt();
    void burst(const std::vector<EffectStyle>& styles, cv::Point3f place, float size = 1);
    void after(int ticks, std::function<void()> action);

    Dice& dice_;
    std::vector<Cue> cues_;
    size_t leader_ = 0;  ///< The actor whose stop is the fight's.
    float reach_ = 1;
    float true_health_ = 1;
    float health_easing_ = 1;
    int ticks_ = 0;
    int pause_left_ = 0;
    int slow_left_ = 0;
};

}  // namespace framewise::training
