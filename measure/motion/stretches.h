// Splits a body's path into what the body does. Flights come first, since gravity makes them plain: they are where the
// upward speed falls quickly. What is left is cut where the speed is steady, up, down or on the level.
#pragma once

#include <string_view>

#include "measure/motion/placement.h"

namespace framewise {

enum class StretchKind {
    Standing,
    Gait,  ///< Steady and on the level: a walk, a run, a sprint or a swim.
    Jump,
    Fall,
    Climb,
    Leap,  ///< A quick rise that does not come down again, as in a jump on a wall.
    Glide,
    Plunge,  ///< A steady, fast descent: a dive, or a fall at its terminal speed.
    Slide,
};

[[nodiscard]] std::string_view name_of(StretchKind kind);

struct PathStretch {
    StretchKind kind = StretchKind::Standing;
    int first = 0;
    int last = 0;
    double speed = 0;  ///< Roughly, in metres a second: on the level for a gait, and otherwise up or down.

    [[nodiscard]] double seconds(const std::vector<double>& times) const {
        return times[static_cast<size_t>(last)] - times[static_cast<size_t>(first)];
    }
};

/// A length is in the body's heights, and a speed in its heights a second, so that they suit a body of any size.
struct StretchOptions {
    /// Seconds either way that the upward speed is smoothed over for flights: short, to keep their ends.
    double flight_reach = 0.04;
    /// The same for gaits and glides: about a step, whose sway it hides.
    double steady_reach = 0.18;
    /// The same for a climb, which comes in surges.
    double climb_reach = 0.4;
    /// A flight ends once the upward speed has come back by this much. A stride's bob changes it by less.
    double flight_turn = 0.8;
    /// The upward speed that a flight must lose.
    double least_flight_change = 1.4;
    /// The share of that loss at each end which is left out, since the speed lingers there.
    double flight_end_share = 0.04;
    /// Heights a second squared: the least gravity. The moon's is about this.
    double least_gravity = 1;
    /// Seconds. A quicker change of speed is a push, and no flight.
    double shortest_flight = 0.15;
    /// The upward speed with which a jump starts,
    double least_takeoff = 0.7;
    /// and the share of that with which it lands. It may land higher than it left.
    double least_landing_share = 0.3;
    /// The height that a jump must reach,
    double lowest_jump = 0.15;
    /// and that a fall or a leap must cover.
    double least_drop = 0.3;
    /// The downward speed of a plunge.
    double least_plunge = 4;
    /// Seconds for which it must hold.
    double shortest_plunge = 0.13;
    /// A body that is slower stands still, and one that rises or sinks more slowly is on the level.
    double sway = 0.16;
    /// A speed is steady within this share of its mean,
    double steady_share = 0.07;
    /// or within this much, if that is more.
    double steady_speed = 0.08;
    /// The share for a climb, whose surges are not all smoothed away.
    double climb_share = 0.2;
    /// Seconds for which a gait must be steady,
    double shortest_gait = 0.4;
    /// a climb, a glide or a slide,
    double shortest_climb = 0.7;
    /// and a stand.
    double shortest_stand = 0.25;
    /// Two stretches of one speed are one if they are under this many seconds apart.
    double longest_stumble = 0.6;
    /// The rise over the run beyond which a body is climbing or sliding, and not on a hill.
    double steepest_hill = 0.85;
    /// The least for a glide, where no ground is seen near the feet.
    double flattest_glide = 0.12;
    /// Feet that are nearer the ground are on it.
    double on_the_ground = 0.4;
};

/// In order, and none overlaps another. Frames in which the speed changes, or the body is lost, are in none.
[[nodiscard]] std::vector<PathStretch> find_stretches(const Placement& body, const std::vector<double>& seconds,
                                                      const StretchOptions& options = {});

}  // namespace framewise
