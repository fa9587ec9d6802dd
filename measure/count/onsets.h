// Finds when a body starts to act, and when it rests. A smooth animation starts with motion well above that of the
// moment before, and keeps it up. A sprite starts with a leap to a new pose, and goes on to another pose or to a hit.
#pragma once

#include "measure/count/footage.h"

namespace framewise {

/// Motion is in the body's heights a picture, and a leap is an area in its height squared.
struct OnsetOptions {
    /// Seconds before an onset that it is compared with, and within which a sprite's next pose follows. Longer than a
    /// sprite's idle step.
    double baseline_seconds = 0.1;
    /// The quantile of the motion in that time that is the baseline, so that one noisy frame does not raise it.
    double baseline_quantile = 0.8;
    /// Seconds. A wind-up's strike comes within this long of its onset, and is no new action.
    double wind_up_seconds = 0.3;
    /// Pictures for which a smooth start must keep up its motion. Noise lasts for one or two.
    size_t first_frames = 3;
    /// Times the baseline that each of those must have.
    double first_ratio = 1.7;
    /// Times the baseline that their peak must have.
    double peak_ratio = 3;
    /// The least such peak. Less is compression.
    double least_motion = 0.0012;
    /// The new area that a sprite's first pose covers. An idle bob covers less.
    double least_leap = 0.007;
    /// The same if it was walking, since its steps are leaps too.
    double least_leap_from_a_walk = 0.04;
    /// It was walking if it usually changed by over this share of what the leap changes.
    double walking_share = 0.5;
    /// Times the motion of the picture before that a leap must have,
    double leap_over_last = 2;
    /// and one part in this many of the most just before. Otherwise it goes on with earlier motion.
    double leap_under_most = 2;
    /// Times any just before that the product of its area and its motion must be.
    double leap_ratio = 2.5;
    /// The share of its area that the next pose must cover. A lone change of pose is an idle loop.
    double following_leap = 0.35;
    /// Seconds. A shorter stillness is a pause within an action.
    double least_rest_seconds = 0.15;
    /// The quantile of the motion that is the body at its quietest,
    double quiet_quantile = 0.05;
    /// and at its busiest. It rests below their geometric mean.
    double busy_quantile = 0.95;
    /// The quietest counts as at least this share of `least_motion`, since a sprite's is 0.
    double quiet_floor_share = 0.25;
    /// Up to this many times the quietest is always rest, for a body that never acts.
    double least_rest_ratio = 1.5;
};

/// The first frame of each action, later ones in a string included. Moving again after hitlag is no onset.
[[nodiscard]] std::vector<Turn> find_onsets(const ActorHitlag& actor, const Timeline& timeline,
                                            const OnsetOptions& options = {});

/// The stretches, outside hitlag, in which the body moves little more than at its quietest.
[[nodiscard]] std::vector<Stretch> find_rests(const ActorHitlag& actor, const Timeline& timeline,
                                              const OnsetOptions& options = {});

}  // namespace framewise
