// Stands a reconstruction on the ground. Which way is up comes from the ground by the feet, from the camera's
// travel over it, and from its turns, since it does not roll. The known length, where it stands on that ground, then
// gives the scale.
#pragma once

#include "measure/ground/ground_plane.h"

namespace framewise {

/// How the camera stands on the known length's frame. A sigma is one standard deviation.
struct CameraStand {
    double pitch = 0;
    double pitch_sigma = 0;
    /// From the camera to the length's foot, in the reconstruction's unit.
    double foot_distance = 1;
    double distance_sigma = 0;  ///< As a share of it.
};

struct StandingOptions {
    /// Radians: the steepest pitch that is tried,
    double lowest_pitch = -1.2;
    /// the highest,
    double highest_pitch = 0.2;
    /// and the step, which is small enough for the ground's points to agree on one of them.
    double pitch_step = 0.02;
    /// Radians: the prior on the pitch. It only keeps a wall from being taken for the ground.
    double usual_pitch = -0.25;
    /// Its sigma.
    double usual_pitch_sigma = 0.6;
    /// In the known length's size in the picture: the sigma of a point's weight about its foot.
    double vote_reach = 0.7;
    /// A point votes if it was seen from within this share of its distance from the camera's place on that frame.
    double most_view_shift = 0.7;
    /// It is taken to show on that frame if that is this share of the near points' distance,
    double same_view_shift = 0.12;
    /// which is this quantile of them all.
    double near_quantile = 0.05;
    /// The votes that the search uses, nearest the foot first. Their cost is their square.
    size_t most_votes = 200;
    /// Points that the ground needs. Any three lie on a plane.
    int least_inliers = 6;
    /// Radians: the sigma of the slope of ground that a person takes for flat.
    double flat_ground_sigma = 0.008;
    /// Radians: the same where the camera's turns show that it is a hillside.
    double hill_sigma = 0.1;
    /// The ground is level if it then has this share of the support that it has at its best pitch.
    double least_level_share = 0.8;
    /// Radians: the sigma of the solved roll, which drifts.
    double roll_sigma = 0.001;
    /// Seconds either way over which the camera's turns are used. The roll drifts further after that.
    double turn_seconds = 10;
    /// Seconds over which each step of the camera's travel is taken,
    double step_seconds = 0.15;
    /// and how many of those are used, nearest the marked frame. Later, the body may have left the ground.
    size_t most_steps = 10;
    /// A step counts if it goes forwards or back by this share of the distance to the foot.
    double least_step = 0.03;
    /// Radians within which the slopes of those steps agree.
    double same_slope = 0.012;
    GroundPlaneOptions plane{};
};

/// The pitch on that frame at which the camera would never roll. Its sigma is very large if the camera does not turn.
[[nodiscard]] CameraStand pitch_from_turns(const CameraPath& path, const std::vector<double>& seconds, int frame,
                                           const StandingOptions& options = {});

/// Empty if no ground shows by the length's foot.
[[nodiscard]] std::optional<CameraStand> find_standing(const Reconstruction& scene, const std::vector<double>& seconds,
                                                       const KnownLength& known, const StandingOptions& options = {});

/// The reconstruction in metres with Y up, and the length's foot at `foot`. Empty if the length cannot be on
/// ground that the camera looks down at.
[[nodiscard]] std::optional<Reconstruction> stood(Reconstruction scene, const KnownLength& known,
                                                  const CameraStand& standing, Vec3 foot = {});

}  // namespace framewise
