// Marks the player's body where no one has: a tight box, on a frame where it stands. A following camera keeps the body
// in the middle of the picture, so it is what has colours there that the world round it lacks; GrabCut then finds its
// outline. That box gives a recording its scale, so it is believed only if other frames show a body of the same size.
#pragma once

#include <optional>

#include "core/files.h"
#include "core/signals/motion_series.h"

namespace framewise {

/// Places and lengths are shares of the picture's height, and levels are of 255.
struct StandingBodyOptions {
    /// Lines that a frame is scaled to. More cost time, and find the same outline.
    int working_lines = 360;
    /// Seconds from the start in which it is looked for standing. A take begins with a stand.
    double search_seconds = 3;
    /// Seconds between the frames that are looked at. A running body is never still for so long.
    double sample_seconds = 0.15;
    /// A later frame is taken only if it changes by under this share of what the stillest so far does.
    double stiller_share = 0.5;
    /// Levels of change, in the mean, that count as none: an idle body's sway, and noise.
    double idle_change = 2;
    /// From the top: the part of the middle column in which there is surely some of the body,
    double core_top = 0.47;
    double core_bottom = 0.63;
    /// and that which may be body.
    double top = 0.25;
    double bottom = 0.92;
    /// To each side of the middle: what may be body,
    double side_reach = 0.13;
    /// and what shows the world.
    double surround = 0.3;
    /// A colour starts as the body's if it is this many times as common near the middle as round it.
    double least_colour_ratio = 5;
    /// GrabCut's iterations.
    int iterations = 2;
    /// A shadow has at least this share of the ground's brightness,
    double darkest_shadow = 0.3;
    /// and the cosine between their colours is at least this.
    double same_hue = 0.985;
    /// Parts that a belt or a collar cuts off are joined across this gap.
    double widest_gap = 0.02;
    /// A row is the body's if it has this share of the usual row's width. A weapon's tip has less.
    double least_row_share = 0.2;
    /// A shorter thing is no body,
    double shortest_body = 0.1;
    /// nor is one whose width is over this share of its height.
    double widest_share = 0.8;
    /// Nor is one with more of its height over the picture's middle: a following camera aims at the head or the chest.
    double most_above_middle = 0.31;
    /// The other frames that check it. Half of them must agree.
    size_t checks = 4;
    /// They agree if the body is between these shares of its standing height. It crouches as it runs, and the camera
    /// falls back.
    double least_height_share = 0.75;
    double most_height_share = 1.08;
    /// Its top must also be within this share of that height, or one of them has taken in the world behind it.
    double most_head_shift = 0.12;
};

/// Empty if no body is surely in the middle of the picture.
[[nodiscard]] std::optional<Mark> find_standing_body(const Path& video, const StandingBodyOptions& options = {});

}  // namespace framewise
