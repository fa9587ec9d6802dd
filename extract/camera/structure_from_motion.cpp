#include "extract/camera/structure_from_motion.h"

#include <algorithm>
#include <utility>

#include "core/statistics.h"

namespace framewise {
namespace {

class Reconstructor {
public:
    Reconstructor(const Tracks& tracks, const Lens& lens, FocalFreedom freedom, const StructureOptions& options)
        : tracks_(tracks),
          map_{&tracks, {}, std::vector<MappedCorner>(tracks.all.size()), options.map},
          lens_(lens),
          freedom_(freedom),
          options_(options) {
        for (const Track& track : tracks.all)
            map_.longest_track = std::max(map_.longest_track, track.last() - track.first);
    }

    /// Returns the last frame that it reached.
    int track(int first, int last) {
        TrackCursor cursor(tracks_);
        Pose pose{{}, 0, options_.usual_pitch};
        Pose before = pose;
        start_corners(cursor.on(first), first, pose);
        map_.keyframes.push_back(keyframe_of(first, pose));
        int frame = first;
        while (frame < last) {
            const std::vector<size_t>& active = cursor.on(frame + 1);
            const double ratio = frame == first ? 0 : seconds(frame + 1, frame) / seconds(frame, frame - 1);
            Pose next = shifted(pose, before, pose, std::min(ratio, OdometryOptions{}.most_extrapolation));
            if (!fit(active, frame + 1, next, true)) break;
            ++frame;
            before = std::exchange(pose, next);
            if (is_due(active, frame)) {
                add_keyframe(frame, pose);
                pose = pose_on(map_.keyframes.back());
                before = shifted(before, next, pose, 1);
            }
            start_corners(active, frame, pose);
        }
        if (map_.keyframes.back().frame < frame) map_.keyframes.push_back(keyframe_of(frame, pose));
        return frame;
    }

    [[nodiscard]] Reconstruction finish() {
        adjust_widely();
        Reconstruction result{.path = {lens_, std::vector<std::optional<Pose>>(tracks_.seconds.size())},
                              .errors = std::vector<float>(tracks_.seconds.size())};
        TrackCursor cursor(tracks_);
        for (int frame = map_.keyframes.front().frame; frame <= map_.keyframes.back().frame; ++frame) {
            Pose pose = between_keyframes(frame);
            if (const std::optional<double> error = fit(cursor.on(frame), frame, pose, false)) {
                result.path.poses[static_cast<size_t>(frame)] = pose;
                result.errors[static_cast<size_t>(frame)] = static_cast<float>(*error);
            }
        }
        for (size_t i = 0; i < map_.corners.size(); ++i) {
            const InverseDepthPoint point = map_.corners[i].as_point();
            if (is_usable(i) && std::sqrt(point.variance) < options_.most_depth_error * point.inverse_depth)
                result.points.push_back({point.origin + point.direction / point.inverse_depth, tracks_.all[i].first,
                                         tracks_.all[i].last(), map_.weight_of(i)});
        }
        return result;
    }

private:
    [[nodiscard]] double seconds(int a, int b) const {
        return tracks_.seconds[static_cast<size_t>(a)] - tracks_.seconds[static_cast<size_t>(b)];
    }

    [[nodiscard]] MapKeyframe keyframe_of(int frame, const Pose& pose) const {
        return {frame, block_of(pose), std::log(lens_.focal * pose.zoom)};
    }

    [[nodiscard]] Pose pose_on(const MapKeyframe& keyframe) const {
        Pose pose = pose_of(keyframe.pose);
        pose.zoom = std::exp(keyframe.log_focal) / lens_.focal;
        return pose;
    }

    [[nodiscard]] bool is_usable(size_t corner) const {
        return map_.corners[corner].is_started && !map_.corners[corner].is_outlier;
    }

    /// A new corner is guessed to be as far off as its nearest neighbour in the picture.
    void start_corners(const std::vector<size_t>& active, int frame, const Pose& pose) {
        std::vector<size_t> known;
        std::ranges::copy_if(active, std::back_inserter(known), [&](size_t i) { return is_usable(i); });
        for (const size_t i : active) {
            MappedCorner& corner = map_.corners[i];
            if (corner.is_started) continue;
            const Pixel pixel = tracks_.all[i].at(frame);
            corner.ray = AnchorRay::of(pose, lens_, pixel);
            corner.guess = std::max(-corner.ray.along.y / options_.usual_camera_height, 1 / options_.furthest_guess);
            if (!known.empty()) {
                const InverseDepthPoint near =
                    map_.corners[std::ranges::min(known, {},
                                                  [&](size_t other) {
                                                      const Pixel there = tracks_.all[other].at(frame);
                                                      return std::abs(there.x - pixel.x) + std::abs(there.y - pixel.y);
                                                  })]
                        .as_point();
                corner.guess = std::max(near.inverse_depth, 0.0) /
                               length(near.direction + (near.origin - pose.position) * near.inverse_depth);
            }
            corner.point = {0, 0, corner.guess};
            corner.variance = std::pow(map_.options.guess_sigma + map_.options.guess_share * corner.guess, 2) / 4;
            corner.is_started = true;
        }
    }

    /// The inliers' median error, or nothing if the camera is lost. With `learns`, the corners' depths are updated.
    std::optional<double> fit(const std::vector<size_t>& active, int frame, Pose& pose, bool learns) {
        std::vector<size_t> seen;
        std::vector<Observation> observations;
        for (const size_t i : active) {
            if (!is_usable(i)) continue;
            seen.push_back(i);
            observations.push_back({map_.corners[i].as_point(), tracks_.all[i].at(frame)});
            // The adjusted depths are errors that all frames share, so they must not let a pose slide.
            if (!learns && map_.corners[i].variance < std::pow(observations.back().point.inverse_depth / 10, 2))
                observations.back().point.variance = 0;
        }
        const double zoom = pose.zoom;
        pose = fit_pose(pose, {lens_.focal * zoom, lens_.centre}, map_.options.corner_sigma * tracks_.unit,
                        observations, {.roll_sigma = 1});
        pose.zoom = zoom;
        std::vector<double> errors;
        for (size_t k = 0; k < seen.size(); ++k) {
            const bool is_inlier = observations[k].error < options_.most_reprojection_error * tracks_.unit;
            if (is_inlier) errors.push_back(observations[k].error);
            if (!learns) continue;
            MappedCorner& corner = map_.corners[seen[k]];
            corner.is_outlier = !is_inlier;
            corner.point[2] = observations[k].point.inverse_depth;
            corner.variance = observations[k].point.variance;
        }
        if (errors.size() < std::max(options_.least_inliers, seen.size() / options_.observations_per_inlier) ||
            !is_finite(pose.position))
            return std::nullopt;
        return median(errors);
    }

    [[nodiscard]] bool is_due(const std::vector<size_t>& active, int frame) const {
        const int latest = map_.keyframes.back().frame;
        std::vector<double> moves;
        for (const size_t i : active) {
            const Track& track = tracks_.all[i];
            if (track.first <= latest) moves.push_back(distance(track.at(frame), track.at(latest)) / tracks_.unit);
        }
        const double moved = quantile(moves, options_.move_quantile);
        const bool is_fading = 2 * moves.size() < active.size();
        return moved > options_.most_keyframe_pixels || is_fading ||
               (moved > options_.least_keyframe_pixels && seconds(frame, latest) > options_.keyframe_seconds);
    }

    /// A shared focal length is solved once, in the first wide adjustment.
    [[nodiscard]] FocalFreedom later_freedom() const {
        return freedom_ == FocalFreedom::Shared ? FocalFreedom::Held : freedom_;
    }

    void add_keyframe(int frame, const Pose& pose) {
        map_.keyframes.push_back(keyframe_of(frame, pose));
        const size_t count = map_.keyframes.size();
        if (count - widely_adjusted_ >= options_.wide_keyframes) {
            adjust_widely();
        } else if (count % options_.keyframes_per_adjustment == 0) {
            map_.adjust(count < options_.starting_keyframes ? 0 : count - options_.local_keyframes, count,
                        options_.local_iterations, later_freedom());
        }
    }

    void adjust_widely() {
        const size_t from = widely_adjusted_ - std::min(widely_adjusted_, options_.local_keyframes);
        widely_adjusted_ = map_.keyframes.size();
        map_.adjust(from, widely_adjusted_, options_.wide_iterations, from == 0 ? freedom_ : later_freedom());
        lens_.focal = std::exp(map_.keyframes.front().log_focal);
    }

    [[nodiscard]] Pose between_keyframes(int frame) const {
        const auto after = std::ranges::lower_bound(map_.keyframes, frame, {}, &MapKeyframe::frame);
        const auto before = after->frame == frame ? after : std::prev(after);
        const double share = before == after ? 0 : seconds(frame, before->frame) / seconds(after->frame, before->frame);
        return shifted(pose_on(*before), pose_on(*before), pose_on(*after), share);
    }

    const Tracks& tracks_;
    CornerMap map_;
    Lens lens_;
    FocalFreedom freedom_;
    size_t widely_adjusted_ = 0;  ///< Keyframes.
    const StructureOptions& options_;
};

}  // namespace

Reconstruction reconstruct(const Tracks& tracks, const Lens& lens, FocalFreedom freedom, int first, int marked,
                           int last, const StructureOptions& options) {
    while (true) {
        Reconstructor reconstructor(tracks, lens, freedom, options);
        const int reached = reconstructor.track(first, last);
        if (reached >= marked) return reconstructor.finish();
        first = reached + 1;
    }
}

}  // namespace framewise
