#include "measure/motion/placement.h"

#include <algorithm>
#include <cmath>

#include "core/statistics.h"
#include "measure/motion/smoother.h"

namespace framewise {
namespace {

/// Metres: a height from which to look down for a ground level.
constexpr double kAboveAll = 1e6;

struct Range {
    double metres = 0;
    double weight = 0;
};

/// The chest's pixel on each frame. Its optical flow gives the steps, and its colours keep their sum from drifting.
std::vector<Pixel> follow_chest(const SubjectView& view, const PlacementOptions& options) {
    const double height = view.mark.box.height;
    std::vector<Pixel> chests(view.outlines.size());
    for (const auto axis : {&Pixel::x, &Pixel::y}) {
        std::vector<SeriesMeasurement> measurements;
        for (size_t i = 0; i < chests.size(); ++i) {
            const Outline& outline = view.outlines[i];
            measurements.push_back({outline.chest.*axis,
                                    outline.seen ? std::pow(options.outline_sigma * height, -2) : 1e-12, 0,
                                    std::pow(options.outline_sigma * height, -2)});
            if (outline.flow)
                measurements.back() = {measurements.back().value, measurements.back().weight, (*outline.flow).*axis,
                                       std::pow(options.flow_sigma * height, -2)};
        }
        const std::vector<double> values = smooth_series(measurements);
        for (size_t i = 0; i < chests.size(); ++i) chests[i].*axis = values[i];
    }
    return chests;
}

class Placer {
public:
    Placer(const SubjectView& view, const CameraPath& camera, const PlacementOptions& options)
        : view_(view),
          camera_(camera),
          chests_(follow_chest(view, options)),
          marked_(static_cast<size_t>(view.mark.frame)),
          ranges_(chests_.size()),
          is_up_(chests_.size()),
          options_(options) {
        for (size_t i = 0; i < chests_.size(); ++i)
            is_a_still_camera_ = is_a_still_camera_ && !(camera.poses[i] && follows(i));
    }

    /// From the marked feet. Returns why that cannot be done, if so.
    std::string stand() {
        if (!is_seen(marked_))
            return "the camera or the subject is not known on the frame that the subject is marked on";
        const std::optional<SurfaceHit> hit =
            view_.surface->cast(eye(marked_), camera_.lens.ray(*camera_.poses[marked_], view_.feet));
        if (!hit)
            return "the subject's feet are not on the scene or the ground; check \"feet\", and \"groundHeight\" if "
                   "there is no scene";
        const Outline& outline = view_.outlines[marked_];
        start_ = length(level(hit->point - eye(marked_)));
        if (view_.water_level && hit->point.y < *view_.water_level)
            start_ =
                std::min(start_, on_plane(marked_, outline.bottom, {{0, *view_.water_level, 0}, {0, 1, 0}}).metres);
        const double ground = at(marked_, view_.feet.y, start_).y;
        chest_height_ = at(marked_, chests_[marked_].y, start_).y - ground;
        middle_height_ = at(marked_, outline.middle, start_).y - ground;
        bottom_height_ = at(marked_, outline.bottom, start_).y - ground;
        height_ = at(marked_, view_.mark.box.y, start_).y - ground;
        return height_ > 0 && start_ > 0 ? "" : "the subject's feet are above its box; check \"feet\"";
    }

    void measure_ranges() {
        for (const int direction : {1, -1}) {
            double range = start_;
            for (size_t i = marked_; i < chests_.size(); i += static_cast<size_t>(direction)) {
                if (is_seen(i)) range = measure(i, range);
            }
        }
        for (size_t i = 0; i < chests_.size(); ++i) {
            if (view_.supports[i] == Support::Unknown &&
                is_near(i, options_.leaving_seconds, [&](size_t j) { return is_up_[j]; }))
                ranges_[i] = {};
        }
        keep_to_planted_feet();
        ranges_[marked_] = {start_, std::pow(options_.marked_range_sigma * start_, -2)};
        keep_to_the_plane_of_travel();
    }

    [[nodiscard]] Placement place(double stretch) const {
        const std::vector<double> ranges = smooth_ranges();
        Placement placement{.frames = std::vector<std::optional<PlacedFrame>>(chests_.size()), .height = height_};
        for (size_t i = 0; i < chests_.size(); ++i) {
            if (!is_seen(i)) continue;
            const bool is_adrift =
                !follows(i) && !is_near(i, options_.adrift_seconds, [&](size_t j) { return ranges_[j].weight > 0; });
            placement.frames[i] = {at(i, chests_[i].y, ranges[i] * stretch) - Vec3{0, chest_height_, 0}, chests_[i],
                                   is_adrift};
            if (const std::optional<SurfaceHit> ground = ground_at(i, ranges[i]))
                placement.frames[i]->clearance = placement.frames[i]->feet.y - ground->point.y;
        }
        return placement;
    }

private:
    [[nodiscard]] bool is_seen(size_t i) const { return camera_.poses[i] && view_.outlines[i].seen; }
    [[nodiscard]] Vec3 eye(size_t i) const { return camera_.poses[i]->position; }
    [[nodiscard]] double step_seconds(size_t i) const { return i == 0 ? 0 : view_.seconds[i] - view_.seconds[i - 1]; }

    /// Through the body at that height in the picture, and one metre long on the level.
    [[nodiscard]] Vec3 ray(size_t i, double y) const {
        const Vec3 unit = camera_.lens.ray(*camera_.poses[i], {chests_[i].x, y});
        return unit / std::max(length(level(unit)), 1e-3);
    }
    [[nodiscard]] Vec3 at(size_t i, double y, double range) const { return eye(i) + ray(i, y) * range; }

    template <typename Test>
    [[nodiscard]] bool is_near(size_t i, double seconds, const Test& test) const {
        const auto first = std::ranges::lower_bound(view_.seconds, view_.seconds[i] - seconds) - view_.seconds.begin();
        for (auto j = static_cast<size_t>(first); j < chests_.size() && view_.seconds[j] <= view_.seconds[i] + seconds;
             ++j) {
            if (test(j)) return true;
        }
        return false;
    }

    [[nodiscard]] bool follows(size_t i) const {
        return is_near(i, options_.following_seconds, [&](size_t j) {
            return camera_.poses[j] && length(eye(j) - eye(i)) > options_.following_speed * options_.following_seconds;
        });
    }

    [[nodiscard]] Range on_plane(size_t i, double y, const SurfaceHit& plane) const {
        const double facing = dot(plane.normal, ray(i, y));
        const double metres = dot(plane.normal, plane.point - eye(i)) / facing;
        if (!(metres > 0) || !std::isfinite(metres)) return {start_, 0};
        return {metres, std::pow(facing / (options_.pose_sigma * std::max(height_, options_.least_height)), 2)};
    }

    [[nodiscard]] std::optional<SurfaceHit> ground_at(size_t i, double range) const {
        if (!view_.grounds.empty())
            return view_.grounds[i] ? std::optional{SurfaceHit{{0, *view_.grounds[i], 0}, {0, 1, 0}}} : std::nullopt;
        return view_.surface->is_a_scene()
                   ? view_.surface->under(at(i, chests_[i].y, range) +
                                          Vec3{0, height_ * options_.ground_search_share, 0})
                   : view_.surface->under(level(at(i, chests_[i].y, range)) + Vec3{0, kAboveAll, 0});
    }

    /// By the body's middle and its lowest part, each at the height that it had when it stood.
    [[nodiscard]] Range on_the_ground(size_t i, const SurfaceHit& ground) const {
        const Range middle =
            on_plane(i, view_.outlines[i].middle, {ground.point + Vec3{0, middle_height_, 0}, ground.normal});
        const Range bottom =
            on_plane(i, view_.outlines[i].bottom, {ground.point + Vec3{0, bottom_height_, 0}, ground.normal});
        const double weight = middle.weight + bottom.weight;
        return {weight > 0 ? (middle.metres * middle.weight + bottom.metres * bottom.weight) / weight : start_,
                weight / 2};
    }

    [[nodiscard]] Range on_a_wall(size_t i, double range) const {
        const Vec3 along = ray(i, chests_[i].y);
        const std::optional<SurfaceHit> wall = view_.surface->cast(eye(i), along / length(along));
        if (!wall || std::abs(wall->normal.y) > options_.most_wall_normal_y) return {};
        const Range found =
            on_plane(i, chests_[i].y, {wall->point + wall->normal * (options_.off_the_wall * height_), wall->normal});
        return std::abs(found.metres - range) < height_ || !follows(i) ? found : Range{};
    }

    /// Notes what this frame says of the range, and returns the range to expect on the next.
    double measure(size_t i, double range) {
        const Support support = view_.supports[i];
        const std::optional<SurfaceHit> ground = ground_at(i, range);
        const bool is_in_water =
            ground && view_.water_level && ground->point.y < *view_.water_level - options_.off_the_ground * height_;
        if (support == Support::Wall) {
            ranges_[i] = on_a_wall(i, range);
        } else if (support == Support::Water || is_in_water) {
            // Water hides a body's lower part, so a camera that follows is the better guide.
            if (view_.water_level && !follows(i))
                ranges_[i] = on_plane(i, view_.outlines[i].bottom, {{0, *view_.water_level, 0}, {0, 1, 0}});
        } else if (ground && support != Support::Air) {
            const double rise = at(i, chests_[i].y, range).y - chest_height_ - ground->point.y;
            is_up_[i] = support == Support::Unknown && (std::abs(rise) > options_.off_the_ground * height_ ||
                                                        is_near(i, options_.near_a_support_seconds, [&](size_t j) {
                                                            return view_.supports[j] > Support::Ground;
                                                        }));
            // Ground that the footage gave may be other than what the body is on, whatever the action.
            if (!view_.grounds.empty() && std::abs(rise) > 2 * options_.off_the_ground * height_) is_up_[i] = true;
            if (!is_up_[i]) ranges_[i] = on_the_ground(i, *ground);
        } else {
            is_up_[i] = true;
        }
        if (ranges_[i].weight == 0) return range;
        const double change = ranges_[i].metres - range;
        if (!follows(i)) return range + change / 2;
        const double most =
            support == Support::Unknown ? options_.camera_slip : options_.known_support_slip * options_.camera_slip;
        return range + std::clamp(change / options_.catch_up_seconds, -most, most) *
                           std::min(step_seconds(i), options_.catch_up_seconds);
    }

    /// Seen by a camera that stands still, a body that leaves the ground keeps to the upright plane that it ran in.
    void keep_to_the_plane_of_travel() {
        const std::vector<double> ranges = smooth_ranges();
        std::optional<SurfaceHit> plane;
        for (size_t i = 1; i < chests_.size(); ++i) {
            if (!is_seen(i)) continue;
            if (ranges_[i].weight > 0) {
                const auto back = static_cast<size_t>(
                    std::ranges::lower_bound(view_.seconds, view_.seconds[i] - options_.run_up_seconds) -
                    view_.seconds.begin());
                const Vec3 here = at(i, chests_[i].y, ranges[i]);
                const Vec3 run = is_seen(back) ? level(here - at(back, chests_[back].y, ranges[back])) : Vec3{};
                plane = length(run) > height_ * options_.least_run_up_share
                            ? std::optional{SurfaceHit{here, Vec3{run.z, 0, -run.x} / length(run)}}
                            : std::nullopt;
            } else if (plane && !follows(i) &&
                       std::abs(dot(plane->normal, ray(i, chests_[i].y))) > options_.least_facing) {
                ranges_[i] = on_plane(i, chests_[i].y, *plane);
                ranges_[i].weight /= options_.plane_variance_ratio;
            }
        }
    }

    /// A running body is off the ground for much of each stride, and then seems further off than it is.
    void keep_to_planted_feet() {
        const std::vector<Range> seen = ranges_;
        const auto is_standing = [&](size_t i) { return seen[i].weight > 0 && view_.supports[i] <= Support::Ground; };
        const std::vector<double> trend = smooth_ranges();
        for (size_t i = 0; i < seen.size(); ++i) {
            std::vector<double> nearby;
            const auto note = [&](size_t j) {
                if (is_standing(j)) nearby.push_back(seen[j].metres - trend[j]);
                return false;
            };
            if (is_standing(i) && !is_near(i, options_.half_stride_seconds, note))
                ranges_[i].metres = trend[i] + quantile(nearby, is_a_still_camera_ ? options_.planted_quantile_from_side
                                                                                   : options_.planted_quantile);
        }
    }

    /// A following camera holds its distance, and changes it suddenly when the body's speed does. So changes are
    /// penalised by their size and not its square (total variation), by reweighting.
    [[nodiscard]] std::vector<double> smooth_ranges() const {
        std::vector<SeriesMeasurement> measurements;
        for (size_t i = 0; i < chests_.size(); ++i)
            measurements.push_back(
                {ranges_[i].metres,
                 ranges_[i].weight * (i == marked_ ? 1 : options_.ranges_per_second * step_seconds(i)), 0,
                 1 / (options_.range_wander * options_.range_wander * std::max(step_seconds(i), 1e-4))});
        std::vector<double> ranges = smooth_series(measurements);
        for (int round = 0; round < options_.smoothing_rounds; ++round) {
            for (size_t i = 1; i < measurements.size(); ++i) {
                if (!is_a_still_camera_)
                    measurements[i].step_weight =
                        options_.range_stiffness /
                        std::hypot(ranges[i] - ranges[i - 1], options_.least_range_speed * step_seconds(i) + 1e-6);
            }
            ranges = smooth_series(measurements);
        }
        return ranges;
    }

    const SubjectView& view_;
    const CameraPath& camera_;
    std::vector<Pixel> chests_;
    size_t marked_;
    std::vector<Range> ranges_;
    std::vector<bool> is_up_;
    bool is_a_still_camera_ = true;
    double start_ = 0;
    double height_ = 0;
    double chest_height_ = 0;
    double middle_height_ = 0;
    double bottom_height_ = 0;
    const PlacementOptions& options_;
};

}  // namespace

BodyPath Placement::path(const std::vector<double>& seconds, int first, int last) const {
    BodyPath points;
    for (auto i = static_cast<size_t>(std::max(first, 0)); i < frames.size() && i <= static_cast<size_t>(last); ++i) {
        if (frames[i]) points.push_back({seconds[i], frames[i]->feet});
    }
    return points;
}

Placement place_subject(const SubjectView& view, const CameraPath& camera, double stretch,
                        const PlacementOptions& options) {
    Placer placer(view, camera, options);
    if (std::string why = placer.stand(); !why.empty()) return {why};
    placer.measure_ranges();
    return placer.place(stretch);
}

}  // namespace framewise
