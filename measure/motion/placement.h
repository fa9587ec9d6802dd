// Places the subject in the world. Its chest gives a ray on each frame, so all that is unknown is its range: how far
// along that ray it is, on the level. Ground, a wall or water gives the range where the body is on one, and it is
// smoothed in between.
#pragma once

#include "core/signals/body_path.h"
#include "core/signals/body_series.h"
#include "core/signals/surface.h"

namespace framewise {

/// What the body is on during an action. `Unknown` is judged from its height.
enum class Support { Unknown, Ground, Wall, Water, Air };

struct SubjectView {
    std::vector<double> seconds{};
    std::vector<Outline> outlines{};
    std::vector<Support> supports{};  ///< One for each frame, as the reads' actions say.
    Mark mark{};
    Pixel feet{};
    const Surface* surface = nullptr;
    std::optional<double> water_level{};
    /// If there are any, the ground's height under the body on each frame that shows it. `surface` then only gives that
    /// under the marked feet.
    std::vector<std::optional<double>> grounds{};
};

struct PlacedFrame {
    Vec3 feet;
    Pixel chest;
    /// Nothing tells how far off it is, and the camera does not follow it either.
    bool is_adrift = false;
    std::optional<float> clearance{};  ///< Metres from the ground up to its feet, where the ground is known.
};

struct Placement {
    std::string failure{};
    std::vector<std::optional<PlacedFrame>> frames{};
    double height = 0;  ///< Of the body, in metres.

    /// The frames that are placed, from `first` to `last`.
    [[nodiscard]] BodyPath path(const std::vector<double>& seconds, int first, int last) const;
};

/// A sigma is one standard deviation, and a height is the body's own.
struct PlacementOptions {
    /// Heights: the error of the chest's place by its colours, which is noisy but does not drift.
    double outline_sigma = 0.04;
    /// Heights: the error of its step by optical flow, which is precise but drifts.
    double flow_sigma = 0.0012;
    /// Heights by which a moving body's parts differ from where they were as it stood.
    double pose_sigma = 0.05;
    /// Metres. A smaller body counts as this, which keeps its weights finite.
    double least_height = 0.1;
    /// The error of the range on the marked frame, as a share of it.
    double marked_range_sigma = 0.01;
    /// Metres: the sigma of the range's random walk over a second.
    double range_wander = 0.3;
    /// A second of ranges counts as this many measurements, whatever the capture's rate.
    double ranges_per_second = 60;
    /// The cost of each metre by which the range changes, where the camera follows. It is linear, to allow sudden
    /// changes.
    double range_stiffness = 60;
    /// Metres a second under which that cost is rounded off, so that it has a slope at 0.
    double least_range_speed = 0.01;
    /// Rounds of reweighting that approach that cost.
    int smoothing_rounds = 8;
    /// The quantile of a stride's ranges at which a foot is planted. From behind, a trailing foot is nearer too.
    double planted_quantile = 0.25;
    /// The same for a still camera, which sees no trailing foot.
    double planted_quantile_from_side = 0.02;
    /// Seconds either way that those ranges are taken from.
    double half_stride_seconds = 0.2;
    /// Heights above the ground at which a body has left it. A stride lifts it by less.
    double off_the_ground = 0.14;
    /// Seconds before and after that in which it was already off it.
    double leaving_seconds = 0.12;
    /// Seconds from a climb, swim or glide in which the ground is not trusted, since a slow rise looks like a change
    /// of range.
    double near_a_support_seconds = 0.6;
    /// The ground is looked for from this share of a height above the chest, to clear a slope.
    double ground_search_share = 0.25;
    /// Metres a second. A slower camera is standing, and not following.
    double following_speed = 0.3;
    /// Seconds either way over which that is judged.
    double following_seconds = 0.25;
    /// Seconds from any measured range, beyond which a body is adrift if the camera stands.
    double adrift_seconds = 1;
    /// Seconds in which the expected range follows the measured one.
    double catch_up_seconds = 0.2;
    /// Metres a second: how fast a following camera changes its distance. A faster change is a jump.
    double camera_slip = 1.5;
    /// Times that, where the action says what the body is on, and so no jump can be meant.
    double known_support_slip = 10;
    /// Heights from a wall to the chest of a body that climbs it.
    double off_the_wall = 0.18;
    /// A face whose normal is more upright than this, about 45 degrees, is no wall.
    double most_wall_normal_y = 0.7;
    /// Seconds before it leaves the ground that give its plane of travel.
    double run_up_seconds = 0.5;
    /// It must have run this share of a height in that time, to have a direction.
    double least_run_up_share = 1.0 / 3;
    /// The cosine between the ray and that plane's normal, under which the plane is seen edge on.
    double least_facing = 0.35;
    /// Times the variance that a range from that plane has, since a body may steer in the air.
    double plane_variance_ratio = 25;
};

/// `stretch` multiplies its distance from the camera, to see what an error in that does.
[[nodiscard]] Placement place_subject(const SubjectView& view, const CameraPath& camera, double stretch = 1,
                                      const PlacementOptions& options = {});

}  // namespace framewise
