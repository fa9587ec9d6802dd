// All that is in the picture besides the fight: a backdrop, a floor, things that move by themselves, and a HUD.
#pragma once

#include <vector>

#include "training/fights/camera.h"

namespace framewise::training {

class Scenery {
public:
    Scenery(const Rules& rules, Dice& dice);

    /// `clock` is the ticks for which the world has run.
    void draw_behind(const Camera& camera, float clock, Canvas& canvas);
    /// `health` falls from 1 with each hit.
    void draw_hud(float clock, float health, int hits, Canvas& canvas) const;

private:
    /// A mote, a tuft of grass, a flame or one of a crowd.
    struct Prop {
        Stroke stroke;
        Point drift;
        float swing = 0;
        float tempo = 0;
        float flicker = 0;
        float step = 0;
        float phase = 0;
    };

    void add_props(Dice& dice);
    void draw_backdrop(const Camera& camera, float clock);

    const Rules* rules_;
    std::array<cv::Mat, 3> wall_;
    std::array<cv::Mat, 3> floor_;
    float horizon_ = 0;  ///< Pixels above where the fighters stand. 0 for no floor of its own.
    float parallax_ = 1;
    float scroll_ = 0;
    float flicker_ = 0;
    std::vector<Prop> props_;
    std::vector<Stroke> hud_;
    unsigned hud_seed_ = 0;
    std::array<cv::Mat, 3> backdrop_;
    std::array<cv::Matx33f, 2> drawn_for_;  ///< The wall's and the floor's place in `backdrop_`.
};

}  // namespace framewise::training
