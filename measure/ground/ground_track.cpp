#include "measure/ground/ground_track.h"

#include <algorithm>

namespace framewise {
namespace {

/// `feet` is from the camera.
std::optional<double> ground_under(const std::vector<const ScenePoint*>& points, Vec3 eye, Vec3 feet, double height,
                                   const GroundTrackOptions& options) {
    std::vector<GroundVote> votes;
    for (const ScenePoint* point : points) {
        const Vec3 offset = point->place - eye;
        const double off = length(level(offset - feet)) / height;
        if (off < options.most_reach && offset.y < feet.y + height / 2)
            votes.push_back({offset, point->weight / std::pow(1 + std::pow(off / options.vote_reach, 2), 2)});
    }
    std::ranges::stable_sort(votes, std::greater{}, &GroundVote::weight);
    votes.resize(std::min(votes.size(), options.most_votes));
    GroundPlane ground = level_ground(votes, options.plane);
    if (ground.support > 0) ground = tilted_ground(ground, feet, votes, options.plane);
    double weight = 0;
    for (const GroundVote& vote : votes) weight += vote.weight;
    if (ground.support <= options.least_support * weight || ground.inliers < options.least_inliers ||
        ground.height_sigma > options.most_height_sigma)
        return std::nullopt;
    return eye.y + ground.point.y;
}

}  // namespace

std::vector<std::optional<double>> track_ground(const Reconstruction& scene, const std::vector<double>& seconds,
                                                const Placement& body, const GroundTrackOptions& options) {
    const auto time_of = [&](int frame) { return seconds[static_cast<size_t>(frame)]; };
    const double height = body.height;
    std::vector<std::optional<double>> grounds(seconds.size());
    std::vector<const ScenePoint*> near;
    auto next = scene.points.begin();
    std::optional<size_t> fitted;
    for (size_t i = 0; i < seconds.size(); ++i) {
        const std::optional<Pose>& pose = scene.path.poses[i];
        const bool is_last = i + 1 == seconds.size() || !scene.path.poses[i + 1];
        if (!body.frames[i] || (fitted && !is_last && seconds[i] < seconds[*fitted] + options.fit_seconds)) continue;
        for (; next != scene.points.end() && time_of(next->first) < seconds[i] + options.vote_seconds; ++next)
            near.push_back(&*next);
        std::erase_if(
            near, [&](const ScenePoint* point) { return time_of(point->last) < seconds[i] - options.vote_seconds; });
        grounds[i] = ground_under(near, pose->position, body.frames[i]->feet - pose->position, height, options);
        if (fitted && grounds[i] && grounds[*fitted] &&
            std::abs(*grounds[i] - *grounds[*fitted]) < options.most_step * height) {
            for (size_t j = *fitted + 1; j < i; ++j)
                grounds[j] = std::lerp(*grounds[*fitted], *grounds[i],
                                       (seconds[j] - seconds[*fitted]) / (seconds[i] - seconds[*fitted]));
        }
        fitted = i;
    }
    return grounds;
}

}  // namespace framewise
