// One made-up game. Everything that differs between real games is drawn at random here, so that the model can rely
// only on what they share. Lengths are in fighters' heights, and times in ticks.
#pragma once

#include <vector>

#include "core/signals/stop_series.h"
#include "training/fights/effect.h"

namespace framewise::training {

enum class Viewpoint { Side, Above, Behind };

struct AnimationRules {
    int least_hold = 1;            ///< A sprite's picture is shown for this long,
    int most_hold = 1;             ///< up to this. 1 is smooth animation.
    int idle_hold = 1;             ///< Times as long, at rest.
    float idling = 0;              ///< Radians of sway at rest.
    float tempo = 0;               ///< Radians a tick of that sway.
    float pace = 1;                ///< Times the usual length of a move.
    float easing = 1;              ///< The power of time by which one pose becomes the next.
    float friction = 0;            ///< The share of its speed that a sliding body keeps in a tick.
    float lunge = 0;               ///< Its speed into a blow.
    int strike_hold = 0;           ///< The striking pose lasts up to this long after a blow, hit or miss.
    bool hits_on_new_pose = true;  ///< Otherwise a blow lands some time after its sprite came up.
    bool snaps = false;            ///< A move starts in its own first pose, with no blend from the last.
    bool snaps_back = false;       ///< And it ends with none into the pose at rest.
    float redrawing = 0;           ///< How far a surface's pattern shifts from one sprite to the next.
    bool cloth_runs = false;       ///< Hair and clothes swing through a stop.
    bool has_smear = false;        ///< The striking pose has its slash drawn in.
    float ghosts = 0;              ///< The opacity of a body's last pose, as motion blur leaves it.
};

struct StopRules {
    Freeze freeze = Freeze::Actors;
    float length = 0;
    float spread = 0;  ///< Of its logarithm, between blows.
    float crawl = 0;   ///< The speed of what is stopped.
    bool eases_out = false;
    float slow_tail = 0;  ///< The chance that a stop ends in a while at a third of the speed, as after a kill.
    float no_stop = 0;    ///< The chance of a hit with all its signs but no stop.
    bool only_for_the_player = false;  ///< Blows that it takes have all the signs too, and no stop.
    float attacker_goes_on = 0;        ///< The chance that only the victim stops.
    bool victim_goes_on = false;
    int victims_extra = 0;  ///< By which its stop is longer.
    int reels_after = 0;    ///< Ticks from the hit to the victim's change of pose; under 0 for after the stop.
    int reeling = 0;        ///< Ticks that this change takes, which go on in the stop.
    float drift = 0;        ///< The speed of the victim's animation in the stop.
    float slide = 0;        ///< The speed at which held bodies are carried.
    float shake = 0;
    float attackers_shake = 0;  ///< As a share of that.
    int shake_period = 1;       ///< 0 is at random.
    float shake_angle = 0;
    float shake_fading = 0;
    float tremble = 0;  ///< Radians by which a held pose wavers, as a simulated body settles.
    float push = 0;
    bool signs_run = true;  ///< Flashes and the HUD go on in the stop.
    bool camera_stops = false;
    bool scenery_runs = true;
};

/// What shows that a blow landed.
struct SignRules {
    int delay = 0;  ///< From the last tick that moves.
    std::vector<EffectStyle> hit;
    std::vector<EffectStyle> guard;
    std::vector<EffectStyle> swing;  ///< These come with a miss too.
    std::vector<EffectStyle> dust;
    EffectStyle aura;  ///< Of a charge or a projectile.
    bool charge_has_aura = false;
    bool charge_blinks = false;
    float bloom = 0;  ///< The size of a glow round a tinted body.
    float blink = 0;  ///< Ticks for which the victim is tinted.
    float blink_share = 0;
    bool blinks_while_held = false;
    int blink_style = 0;  ///< Steady, fading or flickering.
    Paint tint{};
    float flash = 0;  ///< The share by which the whole picture is washed out.
};

struct CameraRules {
    Viewpoint viewpoint = Viewpoint::Side;
    float yaw = 0;
    float tilt = 0;    ///< How far up the picture a unit of depth is.
    float follow = 0;  ///< The share of the way to the fight that it goes in a tick.
    float orbit = 0;   ///< Radians a tick.
    float sway = 0;
    float breathing = 0;  ///< How much it zooms with the fighters' distance.
    float quake = 0;      ///< Pixels of shake from a blow.
    float quake_fading = 0;
    float quake_wave = 0;      ///< Radians a tick; 0 is at random.
    bool quake_waits = false;  ///< For the stop to end.
    float roll = 0;
    float punch_in = 0;
    bool snaps = false;  ///< To whole pixels.
};

/// Each is a chance.
struct HabitRules {
    float acting = 0;  ///< In a tick.
    float hitting = 0;
    float guarding = 0;
    float launching = 0;
    float cancelling = 0;
    float many_hits = 0;
    float jumping = 0;
    float charging = 0;
    float throwing = 0;
    float hanging = 0;
    float retaliating = 0;
    float pausing = 0;  ///< In a tick.
    float cutting = 0;  ///< In a tick.
};

struct Rules {
    cv::Size picture;
    float tall = 0;  ///< Pixels.
    float pixel_size = 0;
    bool is_flat = false;  ///< Bodies are silhouettes.
    float spacing = 0;     ///< How near two fighters can stand, as a share of their reach.
    AnimationRules animation;
    StopRules stop;
    SignRules signs;
    CameraRules camera;
    HabitRules habits;
};

[[nodiscard]] Rules random_rules(Dice& dice);

}  // namespace framewise::training
