#include "extract/camera/odometry.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "core/statistics.h"

namespace framewise {
namespace {

constexpr double kNoise = 0.6;  // Pixels of a 720-line picture.
constexpr double kStrayed = 3;  // Likewise.
constexpr size_t kLeastSights = 10;
/// One standard deviation, as shares of the nearness: of a landmark, of a point on a surface, and of a guess.
constexpr double kLandmarkDoubt = 0.005;
constexpr double kSurfaceDoubt = 0.02;
constexpr double kGuessDoubt = 0.1;
constexpr double kComingDown = 0.85;
/// For a point that nothing is known of, in 1/m: anywhere from a few metres off to the sky.
constexpr double kUsualNearness = 0.04;
constexpr double kFreeDoubt = 0.1;

struct Corner {
    int anchor = -1;  ///< The frame that its ray is from, once it has been seen.
    RayPoint point{};
    bool is_free = false;  ///< It has left the surface that it seemed to lie on, or never lay on one.
    bool is_dead = false;
};

class Carrier {
public:
    Carrier(const Tracks& tracks, const KnownWorld& world, const Lens& lens)
        : result{{lens, std::vector<std::optional<Pose>>(tracks.seconds.size())},
                 std::vector<float>(tracks.seconds.size()),
                 {}},
          tracks_(tracks),
          world_(world),
          by_frame_(tracks.by_frame()),
          corners_(tracks.all.size()) {}

    std::optional<Pose>& pose(int frame) { return result.path.poses[static_cast<size_t>(frame)]; }

    /// From a frame that has a pose towards another, and returns the last one reached.
    int carry(int from, int to) {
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
            if (!solve(frame,
                       has_a_speed ? shifted(before, *pose(frame - 2 * step), before, std::min(ratio, 8.0)) : before))
                return frame - step;
            anchor_new_corners(frame);
        }
        return to;
    }

    /// Spreads the difference between where the camera was carried to and where the marks put it back over the frames.
    void land(int from, int to, const Pose& marked) {
        const Pose carried = *pose(to);
        std::vector<double> travelled{0};
        for (int frame = from + 1; frame <= to; ++frame)
            travelled.push_back(travelled.back() + length(pose(frame)->position - pose(frame - 1)->position) + 1e-4);
        for (int frame = from + 1; frame <= to; ++frame)
            pose(frame) =
                shifted(*pose(frame), carried, marked, travelled[static_cast<size_t>(frame - from)] / travelled.back());
        for (const size_t i : on(to)) {
            if (corners_[i].anchor >= 0) aim(i, corners_[i].anchor);
        }
    }

    void finish() {
        result.nearness.resize(corners_.size());
        for (size_t i = 0; i < corners_.size(); ++i) {
            const Corner& corner = corners_[i];
            if (corner.anchor < 0 || (corner.is_dead && !corner.is_free)) continue;
            int first = tracks_.all[i].first;
            while (!pose(first)) ++first;
            aim(i, corner.anchor);
            const RayPoint& point = corner.point;
            result.nearness[i] =
                point.nearness / length(point.direction + (point.origin - pose(first)->position) * point.nearness);
        }
    }

    Odometry result;

private:
    [[nodiscard]] const std::vector<size_t>& on(int frame) const { return by_frame_[static_cast<size_t>(frame)]; }
    [[nodiscard]] double seconds(int a, int b) const {
        return tracks_.seconds[static_cast<size_t>(a)] - tracks_.seconds[static_cast<size_t>(b)];
    }

    void aim(size_t i, int frame) {
        corners_[i].anchor = frame;
        corners_[i].point.origin = pose(frame)->position;
        corners_[i].point.direction = result.path.lens.ray(*pose(frame), tracks_.all[i].at(frame));
    }

    [[nodiscard]] double height_on(int frame) {
        const std::optional<SurfaceHit> ground = world_.surface->under(pose(frame)->position);
        return ground ? pose(frame)->position.y - ground->point.y : 0;
    }

    /// That of the nearest corner in the picture whose own is known.
    [[nodiscard]] double nearness_beside(size_t corner, int frame) const {
        std::pair<double, double> nearest{INFINITY, kUsualNearness};
        for (const size_t i : on(frame)) {
            const Corner& other = corners_[i];
            if (other.anchor < 0 || other.anchor == frame || other.is_dead) continue;
            const RayPoint& point = other.point;
            nearest = std::min(
                nearest, {distance(tracks_.all[i].at(frame), tracks_.all[corner].at(frame)),
                          point.nearness / length(point.direction +
                                                  (point.origin - corners_[corner].point.origin) * point.nearness)});
        }
        return nearest.second;
    }

    void anchor_new_corners(int frame) {
        // A camera that comes down towards a level has left the ground that it stands for, as off a ledge.
        const bool is_off_the_level = !world_.trusts_the_surface && height_on(frame) < kComingDown * start_height_;
        for (const size_t i : on(frame)) {
            Corner& corner = corners_[i];
            if (corner.anchor >= 0) continue;
            aim(i, frame);
            RayPoint& point = corner.point;
            const auto place_at = [&](Vec3 place, double doubt) {
                point.nearness = 1 / std::max(length(place - point.origin), 0.1);
                point.variance = std::pow(doubt * point.nearness, 2);
            };
            const int landmark = tracks_.all[i].landmark;
            const auto hit = is_off_the_level ? std::nullopt : world_.surface->cast(point.origin, point.direction);
            corner.is_dead = !is_off_the_level && world_.water_level && point.direction.y < 0 &&
                             (!hit || hit->point.y < *world_.water_level);
            if (landmark >= 0 && world_.landmarks[static_cast<size_t>(landmark)].used) {
                place_at(world_.landmarks[static_cast<size_t>(landmark)].landmark.world, kLandmarkDoubt);
                corner.is_dead = false;
            } else if (hit) {
                place_at(hit->point, world_.trusts_the_surface ? kSurfaceDoubt : kGuessDoubt);

            } else {
                corner.is_free = true;
                point.nearness = nearness_beside(i, frame);
                point.variance = kFreeDoubt * kFreeDoubt;
            }
        }
    }

    bool solve(int frame, const Pose& guess) {
        std::vector<size_t> seen;
        std::vector<Sight> sights;
        for (const size_t i : on(frame)) {
            if (corners_[i].anchor < 0 || corners_[i].is_dead) continue;
            seen.push_back(i);
            sights.push_back({corners_[i].point, tracks_.all[i].at(frame)});
        }
        const Pose fitted = fit_pose(guess, result.path.lens, kNoise * tracks_.unit, sights);
        std::vector<double> errors;
        for (size_t k = 0; k < sights.size(); ++k) {
            Corner& corner = corners_[seen[k]];
            const bool fits = sights[k].error < kStrayed * tracks_.unit;
            if (fits) errors.push_back(sights[k].error);
            // A corner on a surface keeps that distance, so that the scale cannot drift. One that strays is freed,
            // once.
            if (fits && corner.is_free) corner.point = sights[k].point;
            if (!fits) {
                corner.is_dead = std::exchange(corner.is_free, true);
                corner.point.variance = std::pow(kFreeDoubt + corner.point.nearness, 2);
            }
            result.on_the_surface +=
                corner.is_free ? 0 : 1 / (1 + std::pow(sights[k].error / (kNoise * tracks_.unit), 2));
        }
        if (errors.size() < std::max(kLeastSights, sights.size() / 4) || !is_finite(fitted.position)) return false;
        pose(frame) = fitted;
        result.errors[static_cast<size_t>(frame)] = static_cast<float>(median(errors));
        return true;
    }

    const Tracks& tracks_;
    const KnownWorld& world_;
    std::vector<std::vector<size_t>> by_frame_;
    std::vector<Corner> corners_;
    double start_height_ = 0;
};

}  // namespace

Pose shifted(const Pose& a, const Pose& from, const Pose& to, double share) {
    return {a.position + (to.position - from.position) * share,
            a.yaw + std::remainder(to.yaw - from.yaw, 2 * std::numbers::pi) * share,
            a.pitch + (to.pitch - from.pitch) * share, a.roll + (to.roll - from.roll) * share};
}

Odometry carry_camera(const Tracks& tracks, const KnownWorld& world, const Lens& lens,
                      const std::map<int, Pose>& marked, int first, int last) {
    Carrier carrier(tracks, world, lens);
    std::vector<std::pair<int, int>> gaps;  // Each from a marked frame, back to where the camera was lost before it.
    int unreached = first;
    for (auto mark = marked.begin(); mark != marked.end(); ++mark) {
        const auto next = std::next(mark);
        if (!carrier.pose(mark->first)) {
            carrier.pose(mark->first) = mark->second;
            if (unreached < mark->first) gaps.emplace_back(mark->first, unreached);
        }
        const int goal = next == marked.end() ? last : next->first;
        const int reached = goal > mark->first ? carrier.carry(mark->first, goal) : goal;
        if (reached == goal && next != marked.end()) carrier.land(mark->first, goal, next->second);
        // A frame is left unsolved between the two, because they do not join up.
        unreached = reached + 2;
    }
    for (const auto& [from, to] : gaps) carrier.carry(from, to);
    carrier.finish();
    return carrier.result;
}

}  // namespace framewise
