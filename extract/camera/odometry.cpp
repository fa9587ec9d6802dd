#include "extract/camera/odometry.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "core/statistics.h"

namespace framewise {
namespace {

/// Metres added to each frame's travel, so that a still camera's correction is spread over time.
constexpr double kLeastStep = 1e-4;

struct Corner {
    int anchor = -1;  ///< The frame that its ray is from, once it has been seen.
    InverseDepthPoint point{};
    bool is_free = false;  ///< It has left the surface that it seemed to lie on, or never lay on one.
    bool is_rejected = false;
};

class VisualOdometry {
public:
    VisualOdometry(const Tracks& tracks, const KnownWorld& world, const Lens& lens, const OdometryOptions& options)
        : result{{lens, std::vector<std::optional<Pose>>(tracks.seconds.size())},
                 std::vector<float>(tracks.seconds.size()),
                 {}},
          tracks_(tracks),
          world_(world),
          corners_(tracks.all.size()),
          options_(options) {
        for (const Track& track : tracks.all) longest_track_ = std::max(longest_track_, track.last() - track.first);
    }

    std::optional<Pose>& pose(int frame) { return result.path.poses[static_cast<size_t>(frame)]; }

    /// From a frame that has a pose towards another, and returns the last one reached.
    int track(int from, int to) {
        const int step = to > from ? 1 : -1;
        for (const size_t i : on(from)) {
            if (!corners_[i].is_free) corners_[i].anchor = -1;  // The marks have just corrected the camera.
        }
        start_height_ = height_on(from);
        anchor_new_corners(from);
        for (int frame = from + step; frame != to + step; frame += step) {
            const Pose& before = *pose(frame - step);
            const bool has_a_speed = frame - step != from;
            const double ratio =
                has_a_speed ? seconds(frame, frame - step) / seconds(frame - step, frame - 2 * step) : 0;
            if (!solve(frame, has_a_speed ? shifted(before, *pose(frame - 2 * step), before,
                                                    std::min(ratio, options_.most_extrapolation))
                                          : before))
                return frame - step;
            anchor_new_corners(frame);
        }
        return to;
    }

    /// Spreads the drift, which is the difference between the tracked pose and the marked one, back along the way.
    void correct_drift(int from, int to, const Pose& marked) {
        const Pose tracked = *pose(to);
        std::vector<double> travelled{0};
        for (int frame = from + 1; frame <= to; ++frame)
            travelled.push_back(travelled.back() + length(pose(frame)->position - pose(frame - 1)->position) +
                                kLeastStep);
        for (int frame = from + 1; frame <= to; ++frame)
            pose(frame) =
                shifted(*pose(frame), tracked, marked, travelled[static_cast<size_t>(frame - from)] / travelled.back());
        for (const size_t i : on(to)) {
            if (corners_[i].anchor >= 0) anchor_on(i, corners_[i].anchor);
        }
    }

    void finish() {
        result.inverse_depth.resize(corners_.size());
        for (size_t i = 0; i < corners_.size(); ++i) {
            const Corner& corner = corners_[i];
            if (corner.anchor < 0 || (corner.is_rejected && !corner.is_free)) continue;
            int first = tracks_.all[i].first;
            while (!pose(first)) ++first;
            anchor_on(i, corner.anchor);
            const InverseDepthPoint& point = corner.point;
            result.inverse_depth[i] =
                point.inverse_depth /
                length(point.direction + (point.origin - pose(first)->position) * point.inverse_depth);
        }
    }

    Odometry result;

private:
    /// Frames are visited both ways, and a list for each would take as much memory as the tracks.
    [[nodiscard]] const std::vector<size_t>& on(int frame) const {
        if (listed_.first == frame) return listed_.second;
        listed_ = {frame, {}};
        for (auto track = std::ranges::lower_bound(tracks_.all, frame - longest_track_, {}, &Track::first);
             track != tracks_.all.end() && track->first <= frame; ++track) {
            if (track->last() >= frame) listed_.second.push_back(static_cast<size_t>(track - tracks_.all.begin()));
        }
        return listed_.second;
    }
    [[nodiscard]] double seconds(int a, int b) const {
        return tracks_.seconds[static_cast<size_t>(a)] - tracks_.seconds[static_cast<size_t>(b)];
    }

    void anchor_on(size_t i, int frame) {
        corners_[i].anchor = frame;
        corners_[i].point.origin = pose(frame)->position;
        corners_[i].point.direction = result.path.lens.ray(*pose(frame), tracks_.all[i].at(frame));
    }

    [[nodiscard]] double height_on(int frame) {
        const std::optional<SurfaceHit> ground = world_.surface->under(pose(frame)->position);
        return ground ? pose(frame)->position.y - ground->point.y : 0;
    }

    /// The inverse depth of the nearest corner in the picture that has one.
    [[nodiscard]] double neighbouring_inverse_depth(size_t corner, int frame) const {
        std::pair<double, double> nearest{INFINITY, options_.usual_inverse_depth};
        for (const size_t i : on(frame)) {
            const Corner& other = corners_[i];
            if (other.anchor < 0 || other.anchor == frame || other.is_rejected) continue;
            const InverseDepthPoint& point = other.point;
            nearest = std::min(nearest, {distance(tracks_.all[i].at(frame), tracks_.all[corner].at(frame)),
                                         point.inverse_depth /
                                             length(point.direction + (point.origin - corners_[corner].point.origin) *
                                                                          point.inverse_depth)});
        }
        return nearest.second;
    }

    void anchor_new_corners(int frame) {
        const bool is_off_the_level =
            !world_.trusts_the_surface && height_on(frame) < options_.off_level_height_share * start_height_;
        for (const size_t i : on(frame)) {
            Corner& corner = corners_[i];
            if (corner.anchor >= 0) continue;
            anchor_on(i, frame);
            InverseDepthPoint& point = corner.point;
            const auto place_at = [&](Vec3 place, double sigma) {
                point.inverse_depth = 1 / std::max(length(place - point.origin), options_.least_depth);
                point.variance = std::pow(sigma * point.inverse_depth, 2);
            };
            const int landmark = tracks_.all[i].landmark;
            const auto hit = is_off_the_level ? std::nullopt : world_.surface->cast(point.origin, point.direction);
            corner.is_rejected = !is_off_the_level && world_.water_level && point.direction.y < 0 &&
                                 (!hit || hit->point.y < *world_.water_level);
            if (landmark >= 0 && world_.landmarks[static_cast<size_t>(landmark)].used) {
                place_at(world_.landmarks[static_cast<size_t>(landmark)].landmark.world, options_.landmark_sigma);
                corner.is_rejected = false;
            } else if (hit) {
                place_at(hit->point, world_.trusts_the_surface ? options_.surface_sigma : options_.level_sigma);
            } else {
                corner.is_free = true;
                point.inverse_depth = neighbouring_inverse_depth(i, frame);
                point.variance = options_.free_sigma * options_.free_sigma;
            }
        }
    }

    bool solve(int frame, const Pose& guess) {
        std::vector<size_t> seen;
        std::vector<Observation> observations;
        for (const size_t i : on(frame)) {
            if (corners_[i].anchor < 0 || corners_[i].is_rejected) continue;
            seen.push_back(i);
            observations.push_back({corners_[i].point, tracks_.all[i].at(frame)});
        }
        const Pose fitted =
            fit_pose(guess, result.path.lens, options_.corner_sigma * tracks_.unit, observations, options_.pose_fit);
        std::vector<double> errors;
        for (size_t k = 0; k < observations.size(); ++k) {
            Corner& corner = corners_[seen[k]];
            const bool is_inlier = observations[k].error < options_.most_reprojection_error * tracks_.unit;
            if (is_inlier) errors.push_back(observations[k].error);
            // A corner on a surface keeps that depth, so that the scale cannot drift. An outlier is freed from the
            // surface the first time, and dropped the second.
            if (is_inlier && corner.is_free) corner.point = observations[k].point;
            if (!is_inlier) {
                corner.is_rejected = std::exchange(corner.is_free, true);
                corner.point.variance = std::pow(options_.free_sigma + corner.point.inverse_depth, 2);
            }
        }
        if (errors.size() < std::max(options_.least_inliers, observations.size() / options_.observations_per_inlier) ||
            !is_finite(fitted.position))
            return false;
        pose(frame) = fitted;
        result.errors[static_cast<size_t>(frame)] = static_cast<float>(median(errors));
        return true;
    }

    const Tracks& tracks_;
    const KnownWorld& world_;
    int longest_track_ = 0;  ///< Frames.
    mutable std::pair<int, std::vector<size_t>> listed_{-1,
                                                        {}};  ///< The last frame that was asked for, and its tracks.
    std::vector<Corner> corners_;
    double start_height_ = 0;
    const OdometryOptions& options_;
};

}  // namespace

Pose shifted(const Pose& a, const Pose& from, const Pose& to, double share) {
    return {a.position + (to.position - from.position) * share,
            a.yaw + std::remainder(to.yaw - from.yaw, 2 * std::numbers::pi) * share,
            a.pitch + (to.pitch - from.pitch) * share, a.roll + (to.roll - from.roll) * share,
            a.zoom + (to.zoom - from.zoom) * share};
}

Odometry track_camera(const Tracks& tracks, const KnownWorld& world, const Lens& lens,
                      const std::map<int, Pose>& marked, int first, int last, const OdometryOptions& options) {
    VisualOdometry odometry(tracks, world, lens, options);
    std::vector<std::pair<int, int>> gaps;  // Each from a marked frame, back to where the camera was lost before it.
    int unreached = first;
    for (auto mark = marked.begin(); mark != marked.end(); ++mark) {
        const auto next = std::next(mark);
        if (!odometry.pose(mark->first)) {
            odometry.pose(mark->first) = mark->second;
            if (unreached < mark->first) gaps.emplace_back(mark->first, unreached);
        }
        const int goal = next == marked.end() ? last : next->first;
        const int reached = goal > mark->first ? odometry.track(mark->first, goal) : goal;
        if (reached == goal && next != marked.end()) odometry.correct_drift(mark->first, goal, next->second);
        // A frame is left unsolved between the two, because they do not join up.
        unreached = reached + 2;
    }
    for (const auto& [from, to] : gaps) odometry.track(from, to);
    odometry.finish();
    return odometry.result;
}

}  // namespace framewise
