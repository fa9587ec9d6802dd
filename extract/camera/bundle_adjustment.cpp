#include "extract/camera/bundle_adjustment.h"

#include <algorithm>
#include <deque>
#include <numbers>
#include <random>

#include <ceres/autodiff_cost_function.h>
#include <ceres/loss_function.h>
#include <ceres/problem.h>
#include <ceres/solver.h>

#include "core/statistics.h"
#include "extract/camera/cost_functions.h"

namespace framewise {
namespace {

/// Its place in a `PoseBlock`.
constexpr int kRoll = 5;

/// A standard normal deviate, by Box-Muller. std::normal_distribution differs between libraries, and outputs must not.
double normal_draw(std::mt19937& random) {
    const auto uniform = [&] { return (static_cast<double>(random()) + 0.5) / 4294967296.0; };
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
}

class BundleAdjuster {
public:
    /// Adjusts the frames on which `start` has a pose, but for those that are solved in `held`.
    BundleAdjuster(const Tracks& tracks, const KnownWorld& world, const CameraPath& start,
                   const std::vector<std::optional<double>>& inverse_depths, const CameraPath& held,
                   const BundleSetup& setup, const BundleAdjustmentOptions& options)
        : tracks_(tracks),
          world_(world),
          start_(start),
          mark_error_(setup.mark_error),
          log_focal_(std::log(start.lens.focal)),
          huber_(options.landmark_huber_sigmas * options.landmark_weight),
          problem_(sharing_losses()),
          options_(options) {
        choose_keyframes();
        start_keyframes_ = keyframes_;
        for (size_t i = 0; i < tracks.all.size(); ++i) {
            if (inverse_depths[i]) add_corner(tracks.all[i], *inverse_depths[i]);
        }
        for (const LandmarkFit& fit : world.landmarks) {
            if (fit.used && keyframes_.contains(fit.landmark.frame)) add_mark(fit.landmark);
        }
        for (auto& [frame, block] : keyframes_) {
            if (!held.poses[static_cast<size_t>(frame)]) continue;
            held_keyframes_.push_back(frame);
            problem_.SetParameterBlockConstant(block.data());
        }
        if (goes_on()) {
            problem_.AddParameterBlock(&log_focal_, 1);
            problem_.SetParameterBlockConstant(&log_focal_);
        } else if (setup.log_focal) {
            perturbed_priors_.push_back(add_prior<1>(&log_focal_, 0, *setup.log_focal));
        }
    }

    /// Whether an earlier window has given it its place and its scale.
    [[nodiscard]] bool goes_on() const { return !held_keyframes_.empty(); }

    /// Triangulates each corner again from the current poses. The robust loss ignores one whose first depth was far
    /// out.
    void triangulate() {
        for (size_t i = 0; i < points_.size(); ++i) {
            const AnchorRay& ray = anchors_[i];
            const Vec3 along = ray.shifted(points_[i][0], points_[i][1]);
            double sum = options_.triangulation_prior_weight * points_[i][2];
            double weight = options_.triangulation_prior_weight;
            for (auto keyframe = keyframes_.lower_bound(point_tracks_[i]->first);
                 keyframe != keyframes_.upper_bound(point_tracks_[i]->last()); ++keyframe) {
                const Pose pose = pose_of(keyframe->second);
                const Vec3 seen =
                    Lens{std::exp(log_focal_), tracks_.centre}.ray(pose, point_tracks_[i]->at(keyframe->first));
                const Vec3 baseline = ray.origin - pose.position;
                const Vec3 across = baseline - seen * dot(baseline, seen);
                sum -= dot(along, across);
                weight += dot(across, across);
            }
            points_[i][2] = std::max(sum / weight, 0.0);
        }
    }

    [[nodiscard]] bool moves() const {
        const Vec3 first = pose_of(keyframes_.begin()->second).position;
        return std::ranges::any_of(keyframes_, [&](const auto& keyframe) {
            return length(pose_of(keyframe.second).position - first) > options_.least_baseline;
        });
    }

    /// Landmarks that are all marked from one place give the camera's motion no scale. This takes it from the
    /// landmarks' own tracks, and from the ground near that place.
    void fix_scale_near_landmarks() {
        if (goes_on() || marked_keyframes_.empty()) return;
        const Vec3 centre = pose_of(keyframes_.at(marked_keyframes_.front())).position;
        if (std::ranges::any_of(marked_keyframes_, [&](int keyframe) {
                return length(pose_of(keyframes_.at(keyframe)).position - centre) > options_.same_place_metres;
            }))
            return;
        std::vector<double> ratios;
        for (size_t i = 0; i < points_.size(); ++i) {
            const std::optional<SurfaceHit> plane =
                length(anchors_[i].origin - centre) < options_.same_place_metres ? plane_of(i) : std::nullopt;
            const bool has_parallax =
                length(pose_of(std::prev(keyframes_.upper_bound(point_tracks_[i]->last()))->second).position -
                       anchors_[i].origin) > options_.least_baseline;
            if (plane && has_parallax &&
                (point_tracks_[i]->landmark >= 0 ||
                 length(plane->point - centre) < options_.near_ground_heights * (centre.y - plane->point.y)))
                ratios.push_back(depth_ratio(i, *plane));
        }
        // The densest cluster, since some of them are of things that stand on the ground.
        std::vector<double> cluster;
        for (const double ratio : ratios) {
            std::vector<double> alike;
            std::ranges::copy_if(ratios, std::back_inserter(alike),
                                 [&](double other) { return std::abs(other / ratio - 1) < options_.same_scale_share; });
            if (alike.size() > cluster.size()) cluster = alike;
        }
        if (cluster.size() < options_.least_scale_inliers) return;
        const double scale = median(cluster);
        for (auto& [frame, block] : keyframes_) {
            const Vec3 place = centre + (pose_of(block).position - centre) * scale;
            std::ranges::copy(std::array{place.x, place.y, place.z}, block.begin());
        }
        for (AnchorRay& ray : anchors_) ray.origin = centre + (ray.origin - centre) * scale;
        for (PointBlock& point : points_) point[2] /= scale;
    }

    /// Constrains each corner to the surface behind it, if it is now within that share of its distance from it.
    void constrain_to_surface(double share) {
        for (size_t i = 0; i < points_.size(); ++i) {
            if (const auto plane = plane_of(i); plane && std::abs(depth_ratio(i, *plane) - 1) < share)
                problem_.AddResidualBlock(new ceres::AutoDiffCostFunction<PlaneDistanceError, 2, 3>(
                                              new PlaneDistanceError{&anchors_[i], *plane, options_.surface_sigma}),
                                          &cauchy_, points_[i].data());
        }
    }

    void solve(int iterations) {
        ceres::Solver::Options solver;
        solver.linear_solver_type = ceres::SPARSE_SCHUR;
        solver.sparse_linear_algebra_library_type = ceres::EIGEN_SPARSE;
        solver.max_num_iterations = iterations;
        solver.function_tolerance = options_.function_tolerance;
        solver.parameter_tolerance = 1e-12;        // So that only the cost ends the solve.
        solver.initial_trust_region_radius = 1e8;  // The start is near, so begin with Gauss-Newton steps.
        solver.logging_type = ceres::SILENT;
        ceres::Solver::Summary summary;
        ceres::Solve(solver, &problem_, &summary);
    }

    /// Fits each frame's pose to the adjusted corners. Later paths are given as corrections of this one.
    CameraPath fit_all_frames(std::vector<float>& errors) {
        CameraPath fitted = path();
        std::vector<std::vector<Observation>> observations(fitted.poses.size());
        for (size_t i = 0; i < points_.size(); ++i) {
            const auto [side, up, inverse_depth] = points_[i];
            const AnchorRay& ray = anchors_[i];
            const Track& track = *point_tracks_[i];
            for (int frame = track.first; frame <= track.last(); ++frame)
                observations[static_cast<size_t>(frame)].push_back(
                    {{ray.origin, ray.shifted(side, up), inverse_depth}, track.at(frame)});
        }
        for (size_t frame = 0; frame < observations.size(); ++frame) {
            std::optional<Pose>& pose = fitted.poses[frame];
            if (!pose || observations[frame].size() < options_.least_observations) continue;
            pose = fit_pose(*pose, fitted.lens, options_.corner_sigma * tracks_.unit, observations[frame]);
            std::vector<double> residuals;
            std::ranges::transform(observations[frame], std::back_inserter(residuals), &Observation::error);
            errors[frame] = static_cast<float>(median(residuals));
        }
        start_ = fitted;
        start_keyframes_ = keyframes_;
        return fitted;
    }

    /// `held` is this alternative as far as it has been solved.
    CameraPath solve_perturbed(std::mt19937& random, int iterations, const CameraPath& held) {
        const auto saved = std::tuple{keyframes_, points_, log_focal_, marks_, priors_};
        for (const int frame : held_keyframes_)
            keyframes_.at(frame) = block_of(*held.poses[static_cast<size_t>(frame)]);
        if (goes_on()) log_focal_ = std::log(held.lens.focal);
        for (Pixel& mark : marks_) {
            mark.x += mark_error_ * normal_draw(random);
            mark.y += mark_error_ * normal_draw(random);
        }
        for (Prior* prior : perturbed_priors_) prior->value += prior->sigma * normal_draw(random);
        solve(iterations);
        const CameraPath result = path();
        // Value by value, because the problem holds their addresses.
        for (auto& [frame, block] : keyframes_) block = std::get<0>(saved).at(frame);
        std::ranges::copy(std::get<1>(saved), points_.begin());
        log_focal_ = std::get<2>(saved);
        std::ranges::copy(std::get<3>(saved), marks_.begin());
        std::ranges::copy(std::get<4>(saved), priors_.begin());
        return result;
    }

private:
    static ceres::Problem::Options sharing_losses() {
        ceres::Problem::Options options;
        options.loss_function_ownership = ceres::DO_NOT_TAKE_OWNERSHIP;
        return options;
    }

    [[nodiscard]] const std::optional<Pose>& started(int frame) const {
        return start_.poses[static_cast<size_t>(frame)];
    }
    [[nodiscard]] Pixel off_centre(Pixel pixel) const {
        return {pixel.x - tracks_.centre.x, pixel.y - tracks_.centre.y};
    }

    template <int kSize>
    Prior* add_prior(double* block, int index, Prior prior, ceres::LossFunction* loss = nullptr) {
        Prior* kept = &priors_.emplace_back(prior);
        problem_.AddResidualBlock(new ceres::AutoDiffCostFunction<PriorError, 1, kSize>(new PriorError{kept, index}),
                                  loss, block);
        return kept;
    }

    void choose_keyframes() {
        double due = 0;
        for (int frame = 0; frame < tracks_.frames(); ++frame) {
            if (!started(frame)) continue;
            const bool is_an_end =
                frame == 0 || frame + 1 == tracks_.frames() || !started(frame - 1) || !started(frame + 1);
            const bool is_marked = std::ranges::any_of(
                world_.landmarks, [&](const LandmarkFit& fit) { return fit.landmark.frame == frame; });
            const double seconds = tracks_.seconds[static_cast<size_t>(frame)];
            if (!is_an_end && !is_marked && seconds < due) continue;
            due = seconds + options_.keyframe_due_share * options_.keyframe_seconds;
            PoseBlock& block = keyframes_[frame] = block_of(*started(frame));
            for (int i = 0; i < 3; ++i)
                add_prior<6>(block.data(), i, {block.at(static_cast<size_t>(i)), options_.position_sigma});
            add_prior<6>(block.data(), kRoll, {0, options_.roll_sigma}, &cauchy_);
        }
    }

    void add_corner(const Track& track, double inverse_depth) {
        const auto begin = keyframes_.lower_bound(track.first);
        const auto end = keyframes_.upper_bound(track.last());
        if (std::distance(begin, end) < 2) return;
        int first = track.first;
        while (!started(first)) ++first;
        const AnchorRay& frame = anchors_.emplace_back(AnchorRay::of(*started(first), start_.lens, track.at(first)));
        point_tracks_.push_back(&track);
        double* point = points_.emplace_back(PointBlock{0, 0, inverse_depth}).data();
        // A long track gives its two ends, and an even sample of the keyframes between.
        const size_t every = static_cast<size_t>(std::distance(begin, end)) / options_.most_observations + 1;
        size_t turn = points_.size();
        for (auto keyframe = begin; keyframe != end; ++keyframe) {
            if (++turn % every != 0 && keyframe != begin && std::next(keyframe) != end) continue;
            problem_.AddResidualBlock(new CornerReprojectionError(&frame, off_centre(track.at(keyframe->first)),
                                                                  options_.corner_sigma * tracks_.unit),
                                      &cauchy_, keyframe->second.data(), point, &log_focal_);
        }
        problem_.AddResidualBlock(
            new InverseDepthError(
                {inverse_depth, options_.inverse_depth_looseness * (options_.inverse_depth_sigma + inverse_depth)}),
            nullptr, point);
    }

    /// What a corner seems to lie on: its landmark's place, or the surface.
    [[nodiscard]] std::optional<SurfaceHit> plane_of(size_t corner) const {
        const AnchorRay& ray = anchors_[corner];
        if (const int mark = point_tracks_[corner]->landmark;
            mark >= 0 && world_.landmarks[static_cast<size_t>(mark)].used)
            return SurfaceHit{world_.landmarks[static_cast<size_t>(mark)].landmark.world, ray.along};
        const Vec3 along = ray.shifted(points_[corner][0], points_[corner][1]);
        const std::optional<SurfaceHit> hit = world_.surface->cast(ray.origin, along / length(along));
        return hit && std::abs(dot(hit->normal, ray.along)) > options_.least_facing ? hit : std::nullopt;
    }

    /// The plane's distance over the corner's.
    [[nodiscard]] double depth_ratio(size_t corner, const SurfaceHit& plane) const {
        return points_[corner][2] * length(plane.point - anchors_[corner].origin);
    }

    void add_mark(const Landmark& mark) {
        marked_keyframes_.push_back(mark.frame);
        const Pixel* pixel = &marks_.emplace_back(off_centre(mark.pixel));
        problem_.AddResidualBlock(
            new ceres::AutoDiffCostFunction<LandmarkReprojectionError, 2, 6, 1>(
                new LandmarkReprojectionError{mark.world, pixel, mark_error_ / options_.landmark_weight}),
            &huber_, keyframes_.at(mark.frame).data(), &log_focal_);
    }

    /// Every frame's pose, by interpolating the corrections of the keyframes either side of it.
    [[nodiscard]] CameraPath path() const {
        CameraPath result{{std::exp(log_focal_), tracks_.centre}, start_.poses};
        for (int frame = 0; frame < tracks_.frames(); ++frame) {
            if (!started(frame)) continue;
            const auto after = keyframes_.lower_bound(frame);
            const auto before = after->first == frame ? after : std::prev(after);
            const auto seconds = [&](int at) { return tracks_.seconds[static_cast<size_t>(at)]; };
            const double share = before == after ? 0
                                                 : (seconds(frame) - seconds(before->first)) /
                                                       (seconds(after->first) - seconds(before->first));
            Pose pose = *started(frame);
            for (const auto& [keyframe, weight] : {std::pair{before, 1 - share}, {after, share}}) {
                pose = shifted(pose, pose_of(start_keyframes_.at(keyframe->first)), pose_of(keyframe->second), weight);
            }
            result.poses[static_cast<size_t>(frame)] = pose;
        }
        return result;
    }

    const Tracks& tracks_;
    const KnownWorld& world_;
    CameraPath start_;
    std::map<int, PoseBlock> start_keyframes_;
    std::vector<const Track*> point_tracks_;
    std::vector<int> marked_keyframes_;
    std::vector<int> held_keyframes_;
    double mark_error_;
    double log_focal_;
    std::map<int, PoseBlock> keyframes_;
    std::deque<PointBlock> points_;
    std::deque<AnchorRay> anchors_;
    std::deque<Pixel> marks_;
    std::deque<Prior> priors_;
    std::vector<Prior*> perturbed_priors_;
    ceres::CauchyLoss cauchy_{1};
    ceres::HuberLoss huber_;
    ceres::Problem problem_;
    const BundleAdjustmentOptions& options_;
};

/// Frames to adjust together, with both ends included, and the solved one that they go on from.
struct BundleWindow {
    int first = 0;
    int last = 0;
    std::optional<int> joint{};
};

/// The first has the first marks, and the rest go outwards from it.
std::vector<BundleWindow> windows_of(const CameraPath& path, const std::vector<double>& seconds, int marked,
                                     const BundleAdjustmentOptions& options) {
    const auto has_pose = [](const std::optional<Pose>& pose) { return pose.has_value(); };
    const auto first = static_cast<int>(std::ranges::find_if(path.poses, has_pose) - path.poses.begin());
    const auto last =
        static_cast<int>(path.poses.rend() - std::find_if(path.poses.rbegin(), path.poses.rend(), has_pose)) - 1;
    const auto after = [&](int frame, double time) {
        const auto at = std::ranges::lower_bound(seconds, seconds[static_cast<size_t>(frame)] + time);
        return std::clamp(static_cast<int>(at - seconds.begin()) - int{time < 0}, first, last);
    };
    const int end = after(after(marked, -options.window_seconds / 2), options.window_seconds);
    const BundleWindow middle{std::min(after(end, -options.window_seconds), marked), std::max(end, marked)};
    std::vector<BundleWindow> windows{middle};
    const double step = options.window_seconds - options.overlap_seconds;
    for (int joint = middle.last; joint < last; joint = windows.back().last)
        windows.push_back({after(joint, -options.overlap_seconds), after(joint, step), joint});
    for (int joint = middle.first; joint > first; joint = windows.back().first)
        windows.push_back({after(joint, -step), after(joint, options.overlap_seconds), joint});
    return windows;
}

/// The window's frames: as they are solved, or else as odometry has them, moved to meet those.
CameraPath start_of(const BundleWindow& window, const CameraPath& tracked, const CameraPath& solved) {
    CameraPath start{solved.lens, std::vector<std::optional<Pose>>(tracked.poses.size())};
    const auto joint = static_cast<size_t>(window.joint.value_or(window.first));
    for (auto i = static_cast<size_t>(window.first); i <= static_cast<size_t>(window.last); ++i) {
        start.poses[i] = solved.poses[i] ? solved.poses[i] : tracked.poses[i];
        if (!solved.poses[i] && tracked.poses[i] && solved.poses[joint])
            start.poses[i] = shifted(*tracked.poses[i], *tracked.poses[joint], *solved.poses[joint], 1);
    }
    return start;
}

/// Odometry's inverse depths, with that of a track which starts before the window as seen from within it.
std::vector<std::optional<double>> inverse_depths_in(const BundleWindow& window, const Tracks& tracks,
                                                     const Odometry& start) {
    std::vector<std::optional<double>> depths = start.inverse_depth;
    const auto posed_from = [&](int frame, int last) {
        while (frame < last && !start.path.poses[static_cast<size_t>(frame)]) ++frame;
        return frame;
    };
    for (size_t i = 0; i < depths.size(); ++i) {
        const Track& track = tracks.all[i];
        if (!depths[i] || track.first >= window.first || track.last() < window.first) continue;
        const int first = posed_from(track.first, track.last());
        const std::optional<Pose>& then = start.path.poses[static_cast<size_t>(first)];
        const std::optional<Pose>& now = start.path.poses[static_cast<size_t>(posed_from(window.first, track.last()))];
        if (then && now)
            *depths[i] /=
                length(start.path.lens.ray(*then, track.at(first)) + (then->position - now->position) * *depths[i]);
    }
    return depths;
}

void take_in(const CameraPath& window, bool is_first, CameraPath& whole) {
    if (is_first) whole.lens = window.lens;
    for (size_t i = 0; i < whole.poses.size(); ++i) {
        if (!whole.poses[i]) whole.poses[i] = window.poses[i];
    }
}

}  // namespace

CameraSolve adjust_bundle(const Tracks& tracks, const KnownWorld& world, const Odometry& start,
                          const BundleSetup& setup, const BundleAdjustmentOptions& options) {
    const CameraPath unsolved{start.path.lens, std::vector<std::optional<Pose>>(start.path.poses.size())};
    CameraSolve solve{.path = unsolved,
                      .alternatives = std::vector(static_cast<size_t>(setup.alternatives), unsolved),
                      .landmarks = world.landmarks,
                      .errors = start.errors,
                      .mark_error = setup.mark_error};
    std::mt19937 random(1);
    for (const BundleWindow& window : windows_of(start.path, tracks.seconds, setup.first_marked, options)) {
        const CameraPath window_start = start_of(window, start.path, solve.path);
        if (std::ranges::count(window_start.poses, true, &std::optional<Pose>::has_value) == 0) continue;
        BundleAdjuster bundle(tracks, world, window_start, inverse_depths_in(window, tracks, start), solve.path, setup,
                              options);
        if (!world.trusts_the_surface && bundle.moves()) {
            for (int round = 0; round < (bundle.goes_on() ? 1 : options.triangulation_rounds); ++round) {
                bundle.triangulate();
                bundle.solve(options.triangulation_iterations);
            }
            bundle.fix_scale_near_landmarks();
        }
        bundle.constrain_to_surface(world.trusts_the_surface ? options.scene_inlier_share : options.level_inlier_share);
        bundle.solve(options.iterations);
        take_in(bundle.fit_all_frames(solve.errors), !window.joint, solve.path);
        for (CameraPath& other : solve.alternatives)
            take_in(bundle.solve_perturbed(random, options.perturbed_iterations, other), !window.joint, other);
    }
    return solve;
}

}  // namespace framewise
