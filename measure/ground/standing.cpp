#include "measure/ground/standing.h"

#include <algorithm>

#include "core/statistics.h"

namespace framewise {
namespace {

/// A camera's right, up and back, in the world.
struct Axes {
    Vec3 right;
    Vec3 up;
    Vec3 back;

    explicit Axes(const Pose& pose) {
        const std::array angles{pose.yaw, pose.pitch, pose.roll};
        const auto x = camera_from_world(angles.data(), {1.0, 0.0, 0.0});
        const auto y = camera_from_world(angles.data(), {0.0, 1.0, 0.0});
        const auto z = camera_from_world(angles.data(), {0.0, 0.0, 1.0});
        right = {x[0], y[0], z[0]};
        up = {x[1], y[1], z[1]};
        back = {x[2], y[2], z[2]};
    }

    [[nodiscard]] Vec3 own(Vec3 in_world) const {
        return {dot(right, in_world), dot(up, in_world), dot(back, in_world)};
    }
    [[nodiscard]] Vec3 world(Vec3 own) const { return right * own.x + up * own.y + back * own.z; }
};

Pixel foot_of(const KnownLength& known) {
    return known.a.y > known.b.y ? known.a : known.b;
}

/// The points by the length's foot in the picture, in the camera's own axes.
struct FootVotes {
    /// Those that show on its frame. One that was seen from elsewhere may be hidden there, as ground under a cliff is.
    std::vector<GroundVote> in_view;
    std::vector<GroundVote> all;
};

FootVotes votes_by_the_foot(const Reconstruction& scene, const KnownLength& known, const StandingOptions& options) {
    const Pose& pose = *scene.path.poses[static_cast<size_t>(known.frame)];
    const Axes axes(pose);
    const double reach = options.vote_reach * distance(known.a, known.b);
    std::vector<std::pair<GroundVote, double>> votes;  // With how far from here the camera was when it saw it.
    std::vector<double> distances;
    for (const ScenePoint& point : scene.points) {
        const std::optional<Pixel> pixel = scene.path.lens.project(pose, point.place);
        const std::optional<Pose>& seen_from =
            scene.path.poses[static_cast<size_t>(std::clamp(known.frame, point.first, point.last))];
        if (!pixel || !seen_from) continue;
        const Vec3 offset = point.place - pose.position;
        const double shift = length(seen_from->position - pose.position);
        if (shift > options.most_view_shift * length(offset)) continue;
        // Higher in the picture is much further off, and more often something that stands on the ground.
        const double above = std::max(foot_of(known).y - pixel->y, 0.0);
        const double off = std::hypot(distance(*pixel, foot_of(known)), 2 * above) / reach;
        votes.emplace_back(GroundVote{axes.own(offset), point.weight / std::pow(1 + off * off / 2, 2), above == 0},
                           shift);
        distances.push_back(length(offset));
    }
    std::ranges::stable_sort(votes, std::greater{}, [](const auto& vote) { return vote.first.weight; });
    const double same_place = options.same_view_shift * quantile(distances, options.near_quantile);
    FootVotes chosen;
    for (const auto& [vote, shift] : votes) {
        if (shift <= same_place && chosen.in_view.size() < options.most_votes) chosen.in_view.push_back(vote);
        chosen.all.push_back(vote);
    }
    return chosen;
}

std::vector<GroundVote> levelled(std::vector<GroundVote> votes, double pitch) {
    const Axes axes({.position = {}, .pitch = pitch});
    for (GroundVote& vote : votes) vote.offset = axes.world(vote.offset);
    return votes;
}

/// The pitch at which the camera's first steps would be level, if most of them agree on one.
std::optional<double> pitch_from_travel(const CameraPath& path, const std::vector<double>& seconds, int frame,
                                        double foot_distance, const StandingOptions& options) {
    const Axes marked(*path.poses[static_cast<size_t>(frame)]);
    std::vector<double> pitches;
    for (const int way : {1, -1}) {
        auto from = static_cast<size_t>(frame);
        for (size_t i = from; i < seconds.size() && pitches.size() < options.most_steps;
             i += static_cast<size_t>(way)) {
            if (!path.poses[i] || std::abs(seconds[i] - seconds[from]) < options.step_seconds) continue;
            const Vec3 step = marked.own(path.poses[i]->position - path.poses[from]->position);
            if (std::abs(step.z) > std::max(options.least_step * foot_distance, length(step) / 2))
                pitches.push_back(std::atan(step.y / step.z));
            from = i;
        }
    }
    const double usual = median(pitches);
    const auto agree = static_cast<size_t>(
        std::ranges::count_if(pitches, [&](double pitch) { return std::abs(pitch - usual) < options.same_slope; }));
    return agree > 2 && 2 * agree > pitches.size() ? std::optional{usual} : std::nullopt;
}

/// Of two estimates, by their weights. Where they are over three sigmas apart, `trusted` alone.
CameraStand combined(const CameraStand& trusted, const CameraStand& other) {
    const double variance = std::pow(trusted.pitch_sigma, 2) + std::pow(other.pitch_sigma, 2);
    if (std::pow(other.pitch - trusted.pitch, 2) > 9 * variance) return trusted;
    return {std::lerp(trusted.pitch, other.pitch, std::pow(trusted.pitch_sigma, 2) / variance),
            trusted.pitch_sigma * other.pitch_sigma / std::sqrt(variance)};
}

/// The ground at that pitch, described where the foot's ray meets it. It has no support if the ray does not.
GroundPlane ground_at_the_foot(const FootVotes& votes, double pitch, Vec3 ray, const StandingOptions& options) {
    const GroundPlane ground = level_ground(levelled(votes.in_view, pitch), options.plane);
    if (ground.support <= 0 || ray.y >= 0) return {};
    return tilted_ground(ground, ray * (ground.point.y / ray.y), levelled(votes.all, pitch), options.plane);
}

}  // namespace

CameraStand pitch_from_turns(const CameraPath& path, const std::vector<double>& seconds, int frame,
                             const StandingOptions& options) {
    const Axes marked(*path.poses[static_cast<size_t>(frame)]);
    double along = 0;
    double squares = 1e-12;
    double count = 0;
    for (size_t i = 0; i < path.poses.size(); ++i) {
        if (!path.poses[i] || std::abs(seconds[i] - seconds[static_cast<size_t>(frame)]) > options.turn_seconds)
            continue;
        // Each frame's right is level, and so square to the way up.
        const Vec3 right = marked.own(Axes(*path.poses[i]).right);
        along += right.y * right.z;
        squares += right.z * right.z;
        ++count;
    }
    return {std::atan2(along, squares), options.roll_sigma / std::sqrt(squares / count)};
}

std::optional<CameraStand> find_standing(const Reconstruction& scene, const std::vector<double>& seconds,
                                         const KnownLength& known, const StandingOptions& options) {
    const FootVotes votes = votes_by_the_foot(scene, known, options);
    const double zoom = scene.path.poses[static_cast<size_t>(known.frame)]->zoom;
    const auto foot_ray = [&](double pitch) {
        return scene.path.lens.ray({.position = {}, .pitch = pitch, .zoom = zoom}, foot_of(known));
    };
    const CameraStand turns = pitch_from_turns(scene.path, seconds, known.frame, options);
    const auto likelihood = [](double off, double sigma) { return std::exp(-off * off / (2 * sigma * sigma)); };
    std::pair<double, double> best{0, 0};  // Support, and pitch.
    for (double tried = options.lowest_pitch; tried < options.highest_pitch; tried += options.pitch_step) {
        if (foot_ray(tried).y >= 0) continue;
        best = std::max(best, {level_ground(levelled(votes.in_view, tried), options.plane).support *
                                   likelihood(tried - options.usual_pitch, options.usual_pitch_sigma) *
                                   likelihood(tried - turns.pitch, std::hypot(turns.pitch_sigma, options.hill_sigma)),
                               tried});
    }
    GroundPlane ground = ground_at_the_foot(votes, best.second, foot_ray(best.second), options);
    if (best.first <= 0 || ground.support <= 0) return std::nullopt;

    // The ground and the travel over it share its slope, which the turns alone can show.
    CameraStand flat{best.second + std::atan(ground.rise_z), ground.rise_z_sigma};
    if (const auto travel = pitch_from_travel(scene.path, seconds, known.frame, length(ground.point), options))
        flat = combined(flat, {*travel, options.same_slope / 2});
    flat.pitch_sigma = std::hypot(flat.pitch_sigma, options.flat_ground_sigma);
    CameraStand standing = turns.pitch_sigma < options.hill_sigma ? combined(turns, flat) : flat;

    const Vec3 ray = foot_ray(standing.pitch);
    const GroundPlane level = ground_at_the_foot(votes, standing.pitch, ray, options);
    // On a hillside the search has found the ground at a pitch that makes it level, and a level plane is only a strip.
    const bool is_level = level.support > options.least_level_share * ground.support;
    if (is_level) ground = level;
    const Vec3 own_ray = is_level ? ray : foot_ray(best.second);
    const double descent = own_ray.y - ground.rise_x * own_ray.x - ground.rise_z * own_ray.z;
    if (ground.inliers < options.least_inliers || descent >= 0) return std::nullopt;
    standing.foot_distance = ground.height_at({}) / descent;
    standing.distance_sigma = ground.height_sigma;
    return standing;
}

std::optional<Reconstruction> stood(Reconstruction scene, const KnownLength& known, const CameraStand& standing,
                                    Vec3 foot) {
    constexpr double kLeastDescent = 0.01;  // The sine of a ray that meets the ground at a usable distance.
    const Pose marked = *scene.path.poses[static_cast<size_t>(known.frame)];
    const Pose upright{.position = {}, .pitch = standing.pitch, .zoom = marked.zoom};
    const bool is_upright = std::abs(known.a.y - known.b.y) > std::abs(known.a.x - known.b.x);
    const Vec3 low = scene.path.lens.ray(upright, foot_of(known));
    const Vec3 high = scene.path.lens.ray(upright, known.a.y > known.b.y ? known.b : known.a);
    if (low.y > -kLeastDescent || (!is_upright && high.y > -kLeastDescent)) return std::nullopt;
    // The length, for a foot that is one unit from the camera.
    const double span =
        is_upright ? high.y * length(level(low)) / length(level(high)) - low.y : length(high * (low.y / high.y) - low);
    const double metres_to_foot = known.metres / span;
    const Axes from(marked);
    const Axes to(upright);
    const auto turned = [&](Vec3 direction) { return to.world(from.own(direction)); };
    const auto moved = [&](Vec3 place) {
        return foot + (turned(place - marked.position) / standing.foot_distance - low) * metres_to_foot;
    };
    for (ScenePoint& point : scene.points) point.place = moved(point.place);
    for (std::optional<Pose>& pose : scene.path.poses) {
        if (!pose) continue;
        const Axes axes(*pose);
        const Vec3 back = turned(axes.back);
        pose = {moved(pose->position), std::atan2(back.x, back.z), std::asin(std::clamp(-back.y, -1.0, 1.0)),
                std::atan2(turned(axes.right).y, turned(axes.up).y), pose->zoom};
    }
    return scene;
}

}  // namespace framewise
