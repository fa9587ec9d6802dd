// Reads figures off a body's path, in the same way whether a recording showed it or an engine traced it. A path may be
// noisy and have a run-up. Each interval holds only the fit's own error.
#pragma once

#include "core/signals/body_path.h"
#include "core/signals/surface.h"
#include "measure/motion/figure.h"
#include "measure/motion/samples.h"

namespace framewise {

enum class Direction { Level, Up, Down, Along };

/// How far a move, or how fast a velocity, goes in that direction.
[[nodiscard]] double extent_of(Vec3 move, Direction direction);

/// A filmed path is smoothed before a short action is looked for in it. A traced one is exact, and is not.
enum class Grain { Filmed, Traced };

/// Against time, from a line through the points within `reach` seconds either way.
[[nodiscard]] std::vector<Sample> speeds_of(const BodyPath& path, Direction direction, double reach);
[[nodiscard]] std::vector<Sample> heights_of(const BodyPath& path);

/// For a steady speed, a dash and a climbing jump.
struct SpeedOptions {
    /// Metres a second. A body that stands still sways this fast.
    double slowest = 0.15;
    /// Seconds that a path is averaged over. Longer than a stride's sway, which would add to the distance.
    double stride_seconds = 0.35;
    /// A short path is still cut into this many, so that a line through them has a residual.
    size_t least_strides = 4;
    /// A steady speed is smoothed over this share of a stride either way,
    double stride_reach = 0.7;
    /// but over no more than one part in this many of the path.
    double reaches_in_path = 8;
    /// The quantile of the speeds that shows how fast the body goes. Speeds under half of it are standing.
    double moving_quantile = 0.8;
    /// The run-up is over once the speed is within this share of the usual one.
    double reached_share = 0.04;
    /// A speed further off than this share is unsteady.
    double unsteady_share = 0.25;
    /// At most one sample in this many may be so, or the frames hold two actions.
    int samples_per_unsteady = 8;
    /// Seconds. A shorter stretch has no steady speed.
    double shortest_steady = 0.2;
    /// Nor has one of fewer samples.
    int least_steady_samples = 4;
    /// Times the scatter that is the distance's error. A path's errors wander, so they are as large at its ends as
    /// anywhere.
    double wander_factor = 2.5;
    /// Seconds either way that a filmed speed is smoothed over, where the action is short.
    double filmed_reach = 0.05;
    /// One part in this many at each end of the frames gives the speeds before and after a dash.
    size_t rim_divisor = 8;
    /// Times those speeds that a dash must reach.
    double least_burst = 1.2;
    /// They count as at least this many times `slowest`, so that a step from rest is no dash.
    double least_burst_sways = 4;
    /// Samples that a dash must last, to have a speed between its ends.
    int least_burst_samples = 5;
    /// A dash holds its speed if enough samples are within this share of it, as only a trace's are.
    double held_share = 0.002;
    /// Enough is over one in this many.
    int samples_per_held = 3;
    /// Metres by which the chest moves as a body leans into a dash and out of it.
    double lean = 0.2;
    /// Metres. A body that hangs still on a wall shifts by less.
    double least_rise = 0.3;
    /// Seconds of rest before and after a climbing jump that give its two heights.
    double rest_seconds = 0.25;
    /// Seconds after it that are left out, while the body settles.
    double settling_seconds = 0.0625;
    /// The share of its fastest rise under which a filmed body is at rest: the noise of the path.
    double filmed_still_share = 0.06;
    /// The same for a trace, which has no noise.
    double traced_still_share = 0.001;
    /// Metres by which the chest hangs differently after it.
    double hang_error = 0.06;
    /// Seconds by which smoothing may make a filmed one look longer.
    double seen_too_long = 0.1;
    /// It eases in and out unseen, so it may last this many times as long as it looks,
    double unseen_ratio = 1.25;
    /// and this many seconds more.
    double unseen_seconds = 0.05;
};

/// The speed over the stretch in which it is steady, without the run-up and the stop.
[[nodiscard]] Figures steady_figure(const BodyPath& path, Direction direction, FigureKind kind,
                                    const SpeedOptions& options = {});
[[nodiscard]] Figures dash_figures(const BodyPath& path, Grain grain = Grain::Filmed, const SpeedOptions& options = {});
[[nodiscard]] Figures climb_jump_figures(const BodyPath& path, Grain grain = Grain::Filmed,
                                         const SpeedOptions& options = {});

/// For a jump, a fall and a glider's opening.
struct FlightOptions {
    /// Samples that a parabola needs: twice its unknowns.
    size_t least_in_flight = 6;
    /// Metres by which the chest sits differently in the air than on the ground, 19 times in 20.
    double pose_error = 0.04;
    /// Metres. A running body bobs by less.
    double lowest_jump = 0.2;
    /// The quantile of the heights before the top that is the first guess at the ground.
    double ground_quantile = 0.2;
    /// The first fit takes what is above this share of the height, where the body is surely in the air.
    double flight_start_share = 1.0 / 3;
    /// Rounds of fitting the parabola and finding the ground again from it.
    int jump_rounds = 3;
    /// Seconds before and after the flight that give the ground's height: about a stride.
    double ground_seconds = 0.4;
    /// Samples that are needed there, for a median.
    size_t least_on_ground = 3;
    /// Seconds at each end of the flight in which the body may be on the ground: under a frame.
    double edge_seconds = 0.012;
    /// A landing over this share of the height up is on higher ground, and ends the flight early.
    double higher_landing_share = 0.125;
    /// The residual of the fit, as a share of the height, over which it is no parabola.
    double most_jump_scatter = 0.06;
    /// Seconds either way that a falling speed is smoothed over: short, to keep the moment of landing.
    double speed_reach = 0.03;
    /// A fall starts once it has this share of its top speed.
    double fall_start_share = 0.1;
    /// It ends at this share of it, before a landing or a terminal speed bends the curve.
    double fall_end_share = 0.97;
    /// Metres. In a shorter fall, the pose's error swamps gravity.
    double shortest_drop = 0.5;
    /// The residual of the fit, as a share of the drop, over which it is no free fall.
    double most_fall_scatter = 0.02;
    /// Seconds of the fall before a glider opens that are fitted.
    double fall_seconds = 0.3;
    /// Seconds before the top speed at which that fit ends, since the glider may already be opening.
    double opening_lead = 0.02;
    /// Seconds after the top speed from which the glide's speed is read, once the glider is open,
    double glide_from = 0.2;
    /// and until which.
    double glide_to = 0.45;
    /// Metres a second. A body that sinks more slowly has landed.
    double slowest_glide = 0.3;
    /// The glide's speed over the fall's, at most. A faster body is still falling.
    double most_glide_share = 0.6;
    /// Metres above the fall's parabola at which the glider has slowed the body.
    double off_the_fall = 0.04;
    /// Seconds after the top speed in which that is looked for.
    double opening_search = 0.1;
    /// Seconds after the top speed by which it has opened, even if that does not show yet.
    double latest_opening = 0.025;
    /// Pose errors that are added to the bound on its height, since opening it changes the pose most.
    double opening_pose_errors = 4;
};

[[nodiscard]] Figures jump_figures(const BodyPath& path, const FlightOptions& options = {});
[[nodiscard]] Figures fall_figure(const BodyPath& path, const FlightOptions& options = {});
/// The height at which a fall is first checked: the glider opens no lower.
[[nodiscard]] Figures glider_figure(const BodyPath& path, const Surface& ground, const FlightOptions& options = {});

/// For a step, a slope and the depth at which a body swims.
struct ObstacleOptions {
    /// Metres between the places along the route at which the ground is read: far less than a stair's tread.
    double probe_step = 0.02;
    /// Metres: how well the body's place along its route is known.
    double place_error = 0.5;
    /// Metres beyond the route's end that are read: that error, and a capsule's radius.
    double ahead = 1.1;
    /// Metres above the path from which the ground is looked for, to clear any step.
    double above_the_feet = 3;
    /// Metres between the route's corners. Longer than the path's wander.
    double leg = 1;
    /// Seconds either way that a place is averaged over.
    double place_reach = 0.1;
    /// Seconds at the end of the path that show whether the body was stopped.
    double stopped_seconds = 0.3;
    /// Seconds either way that its speed is smoothed over: about a stride.
    double speed_reach = 0.2;
    /// The quantile of those speeds that is its pace.
    double moving_quantile = 0.8;
    /// It was stopped if it ends at under this share of its pace.
    double stopped_share = 0.25;
    /// Metres or radians. An obstacle that is no larger by this than one passed did not stop it.
    double same_size = 1e-3;
    /// Metres. A lower rise is the ground's roughness.
    double lowest_step = 0.05;
    /// A steeper face counts as this upright, which keeps the rise beyond it finite.
    double least_normal_y = 0.1;
    /// Radians. Gentler ground is flat.
    double gentlest_slope = 0.05;
    /// Radians within which the ground is one slope.
    double same_facet = 0.005;
    /// Metres. A body steps over a shorter slope.
    double shortest_facet = 0.2;
    /// Seconds at the end of the path that give the height at which it swims.
    double floating_seconds = 0.25;
    /// Metres from that height within which it is afloat.
    double afloat = 0.04;
    /// Seconds by which that moment is unsure: the chest bobs as it wades, and sinks as it leans into a stroke.
    double lean_seconds = 0.2;
    /// Metres added to each end of the depth's bracket, for the error of the body's place.
    double depth_error = 0.04;
};

/// Brackets, from the scene along the path: the most that was passed, and the least that stopped the body.
[[nodiscard]] Figures step_figure(const BodyPath& path, const Surface& scene, const ObstacleOptions& options = {});
[[nodiscard]] Figures slope_figure(const BodyPath& path, const Surface& scene, const ObstacleOptions& options = {});
[[nodiscard]] Figures wade_figure(const BodyPath& path, const Surface& scene, double water_level,
                                  const ObstacleOptions& options = {});

}  // namespace framewise
