// Finds a HUD element's two looks, such as lit and greyed out, and places every frame between them. Each sharp change
// in the box suggests a pair of looks. The frames are clustered into the two and averaged, which wipes out the moving
// world behind. A pair is accepted if the element itself differs between the averages.
#pragma once

#include "core/signals/cue_series.h"
#include "extract/cue/cue_probe.h"

namespace framewise {

/// A frame's level is 0 at one look and 1 at the other. The ring is the picture just round the box.
struct CueLevelOptions {
    /// Times the usual change that a frame must show to suggest a pair of looks.
    float least_step = 1.5F;
    /// The sharpest such changes that are tried. Each costs a clustering.
    size_t most_seeds = 8;
    /// Frames either side of a change's peak that may belong to its fade.
    size_t longest_fade = 12;
    /// They belong to it while they have over this share of the peak.
    float fade_step_share = 1.0F / 3;
    /// Frames from all through the video that are clustered. More cost time, and change the averages little.
    size_t most_frames_clustered = 120;
    /// Frames each side of a change that are clustered too, since one look may be rare.
    size_t frames_round_a_change = 3;
    /// The share of its edges that a steady element keeps. On real HUDs it keeps four fifths, and one that changed
    /// under half.
    double least_surviving = 0.64;
    /// The share of its contrast that must go. Greying out takes about three quarters, and a bright backdrop under
    /// half.
    double least_drop = 0.5;
    /// The ring's change over the box's, under which the change is surely the element's. The world changes both alike.
    double confined = 0.25;
    /// The same ratio, over which it is the world's.
    double unconfined = 0.5;
    /// Divides that ratio for colours, which are stored blurred and so bleed into the ring.
    double colour_bleed = 1.5;
    /// Divides it where the ring fades cleanly with the box, as the rest of a larger element does.
    double neighbour_allowance = 8;
    /// A fade gains under this share of the edges that it loses. A moving world gains as many.
    double most_gained_edges = 0.6;
    /// Levels of 255 by which the colour of an element with no edges must move.
    double plain_colour_change = 25;
    /// The levels' mean distance from 0 or 1, beyond which there are not just two looks.
    double most_scatter = 0.15;
    /// The same distance, under which there surely are.
    double clean_scatter = 0.06;
    /// With this share of that, colours could do no better than edges, and are not tried.
    double perfect_scatter_share = 0.25;
    /// Colours replace edges only if under this share of the frames changes cluster, so that it is the same pair.
    double most_reclustered = 0.15;
    /// A change whose level moves this far under a pair already tried is not tried again.
    double explained_step = 0.7;
    /// Frames on which the rarer look must show for a full score. With fewer it may be a passing effect.
    double long_enough = 10;
    /// Squared levels: the energy of a sharp element's edges, which gets a full score.
    double full_edges = 100;
    /// Levels: the change of a key that lights, which does too.
    double full_colour = 150;
    /// The score goes by this power of the strength, so that a faint, clean element beats a strong, ragged one.
    double strength_power = 0.25;
    /// What the score loses for each unit of scatter,
    double scatter_penalty = 3;
    /// down to this share, so that a ragged pair is still reported, as doubtful.
    double least_scatter_factor = 0.05;
    /// A pair with this score is not looked for again.
    double convincing_score = 0.4;
    /// With this score, no other pair is looked for.
    double plain_score = 0.8;
};

[[nodiscard]] CueSeries read_levels(const CueProbe& probe, const CueLevelOptions& options = {});

}  // namespace framewise
