// One body in a fight: its moves, as poses in time, and its path. It knows nothing of the others.
#pragma once

#include <vector>

#include "training/fights/body.h"

namespace framewise::training {

class Fighter {
public:
    enum class Doing { Nothing, Walking, Attacking, Reeling };

    Fighter(const Rules& rules, Dice& dice, bool is_player, cv::Point3f start);

    /// Returns whether it landed. `rate` is the speed of its animation, which a stop lowers.
    bool advance(float rate);
    void attack(bool is_follow_up);
    void jump();
    void walk(float way);
    void stand();
    /// Takes up a hurt pose, over that many ticks, which pass even in a stop.
    void reel(bool guards, int ticks);

    /// True once for each blow, on the tick that it would land.
    bool strikes();
    [[nodiscard]] bool is_charging() const {
        return doing == Doing::Attacking && clock_ > charge_[0] && clock_ < charge_[1];
    }
    [[nodiscard]] bool is_airborne() const { return place.y < 0; }

    Look look;
    Figure shown;
    cv::Point3f place;  ///< Along the fight's line, down, and off that line.
    Point velocity;
    Doing doing = Doing::Nothing;
    bool is_dummy = false;  ///< It neither acts nor idles.
    bool throws = false;    ///< Its attack is a projectile.

private:
    struct Key {
        float time = 0;
        Pose pose;
    };

    void play(Doing what);
    void add_key(float ticks, const Pose& pose);
    void add_blow();
    void recover(float ticks);
    void animate();
    void show();
    bool move(float rate);

    const Rules* rules_;
    Dice* dice_;
    Pose pose_;
    std::vector<Key> keys_;
    std::vector<float> blows_;
    std::array<float, 2> charge_{};
    float clock_ = 0;
    float age_ = 0;
    float wait_ = 0;     ///< Until its sprite changes.
    float hanging_ = 0;  ///< Ticks left of standing still in the air.
    float smear_ = 0;
    bool is_struck_pose_shown_ = false;
    Pose reeled_from_;
    int reeling_ = 0;
    int reeled_ = 0;
};

}  // namespace framewise::training
