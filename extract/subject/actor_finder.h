// Finds who to follow where the user drew no box. It samples the first seconds, scores each colour by how steadily it
// is there and how much it moves against the scenery, and looks for an upright box that is full of such colours.
#pragma once

#include <array>
#include <vector>

#include "core/files.h"
#include "core/signals/motion_series.h"

namespace framewise {

/// Pixels are those of a sample, and levels are of 255.
struct ActorFinderOptions {
    /// Seconds between samples: long enough for a limb to move by several pixels.
    double sample_seconds = 0.1;
    /// A sample is due after this share of that time, which allows for rounded timestamps.
    double sample_due_share = 0.95;
    /// Samples to take, which is a few seconds of action. Those in which nothing moves, as in a black lead-in, do not
    /// count.
    size_t samples = 25;
    /// A box is searched for in one sample of this many, since the search is the slow part.
    size_t box_every = 8;
    /// Seconds of video after which it gives up waiting for motion.
    double longest_wait = 60;
    /// Lines that a sample is shrunk to. A body still spans many pixels.
    double sample_rows = 360;
    /// Levels by which a pixel must change. Compression makes less.
    double least_change = 12;
    /// Pixels a sample by which it must move against the scenery. The flow's noise is less.
    double least_own_speed = 1;
    /// Pixels of the camera's motion for each further pixel of that, since parallax grows with it.
    double camera_speed_per_error = 3;
    /// A sample is a cut if over one pixel in this many moves by itself. No actor is that large.
    size_t cut_area_divisor = 3;
    /// A colour's steadiness is this quantile of its area over the mean. An effect's is 0, since it comes and goes.
    double steady_quantile = 0.3;
    /// That is multiplied by this, up to 1, since an actor's area varies with its pose.
    double steadiness_gain = 1.5;
    /// Only motion beyond this many times the picture's mean counts. A moving camera leaves some on every colour.
    double background_motion_ratio = 1.5;
    /// The least share of the picture's height for a body. HUD icons and distant passers-by are less.
    double shortest_actor = 0.05;
    /// One standard deviation of an actor's place across the picture, as a share of it. Up and down it is twice that.
    double centre_sigma = 0.17;
    /// Where an actor's middle usually is, as a share of the picture from the top: a little low.
    double usual_height_in_picture = 0.55;
    /// The widths of the boxes tried, over their heights: from a standing body to a fighting stance.
    std::array<double, 3> aspect_ratios{0.35, 0.48, 0.65};
    /// Each size tried is larger than the last by one part in this many.
    int heights_per_size_step = 10;
    /// Places tried in each height of a box. Finer ones cost time, and find the same body.
    int strides_per_height = 16;
    /// The ring that a box is compared with is one part in this many of its height.
    int rings_per_height = 6;
    /// How dearly a box pays for actor's colours in that ring, so that it takes in a whole body.
    double ring_weight = 1.5;
    /// The power of its area that the first box's sum is divided by. Over a half keeps two fighters apart.
    double core_area_power = 0.6;
    /// The same as it is grown. Under a half lets it take in the limbs.
    double body_area_power = 0.45;
    /// Pixels. A shorter box has no shape.
    int least_core_pixels = 4;
    /// It grows to at most this many quarters of the first box's height, as from a torso to a body.
    int body_growth_quarters = 7;
    /// Thirds of that height by which it may widen. It may lengthen by twice as many.
    int limb_reach_thirds = 2;
    /// The margin round a found body, as a share of its height: as a person would draw it.
    double box_margin = 0.08;
    /// Pixels a side round any motion that count as active, to fill in a body from its edges.
    int activity_window = 7;
    /// The weight of a place where nothing ever moved, such as a HUD in the actor's colours.
    double inactive_weight = 0.1;
    /// The earliest sample with over this share of the best score is used.
    double clear_score_share = 0.25;
    /// A second body needs this share of the first one's score. It is low, because scores are of squared colours.
    double rival_share = 0.02;
    /// It must also be over one part in this many of the first one's height, or it is an effect or an icon.
    int rival_height_divisor = 3;
};

/// Finds the one or two main actors in a video's first seconds: the bodies, nearest the middle, whose colours are
/// always there and always moving. Effects move but come and go; scenery stays but does not move. None if nothing
/// moves.
[[nodiscard]] std::vector<Mark> find_actors(const Path& video, const ActorFinderOptions& options = {});

}  // namespace framewise
