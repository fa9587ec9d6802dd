#include "extract/camera/adjustment.h"

#include <algorithm>
#include <deque>
#include <numbers>
#include <random>

#include <ceres/autodiff_cost_function.h>
#include <ceres/loss_function.h>
#include <ceres/problem.h>
#include <ceres/solver.h>

#include "core/statistics.h"
#include "extract/camera/misses.h"

namespace framewise {
namespace {

constexpr double kKeySeconds = 0.1;
constexpr double kCornerNoise = 0.7;  // Pixels of a 720-line picture.
/// A track's errors are one drift and not a fresh draw on each frame, so the marks get this many times their due.
constexpr double kMarkWeight = 3;
constexpr double kLeastBaseline = 0.2;  // Metres that a camera must move to see depth.
constexpr size_t kMostSights = 8;       // Of one corner.
constexpr size_t kLeastSights = 15;
constexpr double kMostRoll = 0.001;
/// Of a corner's nearness against its start, in 1/m: loose, and only so that one seen from one place stays put.
constexpr double kFreeDoubt = 0.1;

/// The standard library's own differs from one to the next, and outputs must not.
double normal_draw(std::mt19937& random) {
    const auto uniform = [&] { return (static_cast<double>(random()) + 0.5) / 4294967296.0; };
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
}

class Bundle {
public:
    Bundle(const Tracks& tracks, const KnownWorld& world, const Odometry& start, const Adjustment& settings)
        : tracks_(tracks),
          world_(world),
          start_(start.path),
          mark_error_(settings.mark_error),
          log_focal_(std::log(start.path.lens.focal)),
          problem_(sharing_losses()) {
        choose_keys();
        start_keys_ = keys_;
        for (size_t i = 0; i < tracks.all.size(); ++i) {
            if (start.nearness[i]) add_corner(tracks.all[i], *start.nearness[i]);
        }
        for (const LandmarkFit& fit : world.landmarks) {
            if (fit.used && keys_.contains(fit.landmark.frame)) add_mark(fit.landmark);
        }
        double* first = keys_.at(marked_keys_.front()).data();
        if (settings.log_focal) assumed_.push_back(believe<1>(&log_focal_, 0, *settings.log_focal));
        if (settings.yaw) believe<6>(first, 3, *settings.yaw);
        if (settings.pitch) assumed_.push_back(believe<6>(first, 4, *settings.pitch));
    }

    /// Gives each corner the distance that the camera's path now implies. One whose guess was far out has had no say.
    void triangulate() {
        for (size_t i = 0; i < points_.size(); ++i) {
            const RayFrame& ray = frames_[i];
            const Vec3 along = ray.shifted(points_[i][0], points_[i][1]);
            constexpr double kStay = 1e-3;  // So that a corner seen from one place keeps its guess.
            double sum = kStay * points_[i][2];
            double weight = kStay;
            for (auto key = keys_.lower_bound(followed_[i]->first); key != keys_.upper_bound(followed_[i]->last());
                 ++key) {
                const Pose pose = pose_of(key->second);
                const Vec3 seen = Lens{std::exp(log_focal_), tracks_.centre}.ray(pose, followed_[i]->at(key->first));
                const Vec3 baseline = ray.origin - pose.position;
                const Vec3 across = baseline - seen * dot(baseline, seen);
                sum -= dot(along, across);
                weight += dot(across, across);
            }
            points_[i][2] = std::max(sum / weight, 0.0);
        }
    }

    [[nodiscard]] bool moves() const {
        const Vec3 first = pose_of(keys_.begin()->second).position;
        return std::ranges::any_of(
            keys_, [&](const auto& key) { return length(pose_of(key.second).position - first) > kLeastBaseline; });
    }

    /// Marks that are all made from one place give no scale to the camera's motion. This takes it from the landmarks'
    /// tracks, and from the ground that is near enough to that place to be the ground under the subject.
    void take_scale_near_the_marks() {
        constexpr double kOnePlace = 1;    // Metres.
        constexpr double kNearGround = 3;  // Times the camera's height.
        constexpr double kSameScale = 0.04;
        const Vec3 centre = pose_of(keys_.at(marked_keys_.front())).position;
        if (std::ranges::any_of(marked_keys_,
                                [&](int key) { return length(pose_of(keys_.at(key)).position - centre) > kOnePlace; }))
            return;
        std::vector<double> ratios;
        for (size_t i = 0; i < points_.size(); ++i) {
            const std::optional<SurfaceHit> plane =
                length(frames_[i].origin - centre) < kOnePlace ? plane_of(i) : std::nullopt;
            const bool has_parallax =
                length(pose_of(std::prev(keys_.upper_bound(followed_[i]->last()))->second).position -
                       frames_[i].origin) > kLeastBaseline;
            if (plane && has_parallax &&
                (followed_[i]->landmark >= 0 ||
                 length(plane->point - centre) < kNearGround * (centre.y - plane->point.y)))
                ratios.push_back(times_nearer(i, *plane));
        }
        // The densest cluster, since some of them are of things that stand on the ground.
        std::vector<double> cluster;
        for (const double ratio : ratios) {
            std::vector<double> alike;
            std::ranges::copy_if(ratios, std::back_inserter(alike),
                                 [&](double other) { return std::abs(other / ratio - 1) < kSameScale; });
            if (alike.size() > cluster.size()) cluster = alike;
        }
        if (cluster.size() < 3) return;
        const double scale = median(cluster);
        for (auto& [frame, block] : keys_) {
            const Vec3 place = centre + (pose_of(block).position - centre) * scale;
            std::ranges::copy(std::array{place.x, place.y, place.z}, block.begin());
        }
        for (RayFrame& ray : frames_) ray.origin = centre + (ray.origin - centre) * scale;
        for (PointBlock& point : points_) point[2] /= scale;
    }

    /// Holds each corner to what it seems to lie on, if it is now within that share of its distance from it.
    void hold_to_the_surface(double share) {
        for (size_t i = 0; i < points_.size(); ++i) {
            if (const auto plane = plane_of(i); plane && std::abs(times_nearer(i, *plane) - 1) < share)
                problem_.AddResidualBlock(
                    new ceres::AutoDiffCostFunction<OffThePlane, 1, 3>(new OffThePlane{&frames_[i], *plane}), &robust_,
                    points_[i].data());
        }
    }

    void solve(int rounds) {
        ceres::Solver::Options options;
        options.linear_solver_type = ceres::SPARSE_SCHUR;
        options.sparse_linear_algebra_library_type = ceres::EIGEN_SPARSE;
        options.max_num_iterations = rounds;
        options.function_tolerance = 1e-5;
        options.parameter_tolerance = 1e-12;
        options.initial_trust_region_radius = 1e8;
        options.logging_type = ceres::SILENT;
        ceres::Solver::Summary summary;
        ceres::Solve(options, &problem_, &summary);
    }

    /// Fits each frame between the keys to the corners as they now are. Later paths are corrections of this one.
    CameraPath settle(std::vector<float>& errors) {
        CameraPath settled = path();
        std::vector<std::vector<Sight>> sights(settled.poses.size());
        for (size_t i = 0; i < points_.size(); ++i) {
            const auto [side, up, nearness] = points_[i];
            const RayFrame& ray = frames_[i];
            const Track& track = *followed_[i];
            for (int frame = track.first; frame <= track.last(); ++frame)
                sights[static_cast<size_t>(frame)].push_back(
                    {{ray.origin, ray.shifted(side, up), nearness}, track.at(frame)});
        }
        for (size_t frame = 0; frame < sights.size(); ++frame) {
            std::optional<Pose>& pose = settled.poses[frame];
            if (!pose || sights[frame].size() < kLeastSights) continue;
            pose = fit_pose(*pose, settled.lens, kCornerNoise * tracks_.unit, sights[frame]);
            std::vector<double> misses;
            std::ranges::transform(sights[frame], std::back_inserter(misses), &Sight::error);
            errors[frame] = static_cast<float>(median(misses));
        }
        start_ = settled;
        start_keys_ = keys_;
        return settled;
    }

    CameraPath solve_perturbed(std::mt19937& random, int rounds) {
        const auto saved = std::tuple{keys_, points_, log_focal_, marks_, beliefs_};
        for (Pixel& mark : marks_) {
            mark.x += mark_error_ * normal_draw(random);
            mark.y += mark_error_ * normal_draw(random);
        }
        for (Belief* belief : assumed_) belief->value += belief->doubt * normal_draw(random);
        solve(rounds);
        const CameraPath result = path();
        // Value by value, because the problem holds their addresses.
        for (auto& [frame, block] : keys_) block = std::get<0>(saved).at(frame);
        std::ranges::copy(std::get<1>(saved), points_.begin());
        log_focal_ = std::get<2>(saved);
        std::ranges::copy(std::get<3>(saved), marks_.begin());
        std::ranges::copy(std::get<4>(saved), beliefs_.begin());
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
    Belief* believe(double* block, int index, Belief belief, ceres::LossFunction* loss = nullptr) {
        Belief* kept = &beliefs_.emplace_back(belief);
        problem_.AddResidualBlock(
            new ceres::AutoDiffCostFunction<OffTheBelief, 1, kSize>(new OffTheBelief{kept, index}), loss, block);
        return kept;
    }

    void choose_keys() {
        constexpr double kAdrift = 30;  // Metres or radians. Only so that a frame which nothing holds stays put.
        double due = 0;
        for (int frame = 0; frame < tracks_.frames(); ++frame) {
            if (!started(frame)) continue;
            const bool is_an_end =
                frame == 0 || frame + 1 == tracks_.frames() || !started(frame - 1) || !started(frame + 1);
            const bool is_marked = std::ranges::any_of(
                world_.landmarks, [&](const LandmarkFit& fit) { return fit.landmark.frame == frame; });
            const double seconds = tracks_.seconds[static_cast<size_t>(frame)];
            if (!is_an_end && !is_marked && seconds < due) continue;
            due = seconds + 0.95 * kKeySeconds;
            const Pose& pose = *started(frame);
            PoseBlock& block =
                keys_[frame] = {pose.position.x, pose.position.y, pose.position.z, pose.yaw, pose.pitch, pose.roll};
            for (int i = 0; i < 3; ++i) believe<6>(block.data(), i, {block.at(static_cast<size_t>(i)), kAdrift});
            believe<6>(block.data(), 5, {0, kMostRoll}, &robust_);
        }
    }

    void add_corner(const Track& track, double nearness) {
        const auto begin = keys_.lower_bound(track.first);
        const auto end = keys_.upper_bound(track.last());
        if (std::distance(begin, end) < 2) return;
        int first = track.first;
        while (!started(first)) ++first;
        const RayFrame& frame = frames_.emplace_back(RayFrame::of(*started(first), start_.lens, track.at(first)));
        followed_.push_back(&track);
        double* point = points_.emplace_back(PointBlock{0, 0, nearness}).data();
        // Eliminating a corner costs the square of its sights, so a long track gives its ends and a share of the rest.
        const size_t every = static_cast<size_t>(std::distance(begin, end)) / kMostSights + 1;
        size_t turn = points_.size();
        for (auto key = begin; key != end; ++key) {
            if (++turn % every != 0 && key != begin && std::next(key) != end) continue;
            problem_.AddResidualBlock(new ceres::AutoDiffCostFunction<CornerMiss, 2, 6, 3, 1>(new CornerMiss{
                                          &frame, off_centre(track.at(key->first)), kCornerNoise * tracks_.unit}),
                                      &robust_, key->second.data(), point, &log_focal_);
        }
        believe<3>(point, 2, {nearness, 4 * (kFreeDoubt + nearness)});
    }

    /// What a corner seems to lie on: its landmark's place, or the surface.
    [[nodiscard]] std::optional<SurfaceHit> plane_of(size_t corner) const {
        constexpr double kGrazing = 0.03;
        const RayFrame& ray = frames_[corner];
        if (const int mark = followed_[corner]->landmark; mark >= 0 && world_.landmarks[static_cast<size_t>(mark)].used)
            return SurfaceHit{world_.landmarks[static_cast<size_t>(mark)].landmark.world, ray.along};
        const Vec3 along = ray.shifted(points_[corner][0], points_[corner][1]);
        const std::optional<SurfaceHit> hit = world_.surface->cast(ray.origin, along / length(along));
        return hit && std::abs(dot(hit->normal, ray.along)) > kGrazing ? hit : std::nullopt;
    }

    /// How many times nearer the corner is than that.
    [[nodiscard]] double times_nearer(size_t corner, const SurfaceHit& plane) const {
        return points_[corner][2] * length(plane.point - frames_[corner].origin);
    }

    void add_mark(const Landmark& mark) {
        marked_keys_.push_back(mark.frame);
        const Pixel* pixel = &marks_.emplace_back(off_centre(mark.pixel));
        problem_.AddResidualBlock(new ceres::AutoDiffCostFunction<MarkMiss, 2, 6, 1>(
                                      new MarkMiss{mark.world, pixel, mark_error_ / kMarkWeight}),
                                  &gentle_, keys_.at(mark.frame).data(), &log_focal_);
    }

    /// Each frame takes the corrections of the keys either side of it.
    [[nodiscard]] CameraPath path() const {
        CameraPath result{{std::exp(log_focal_), tracks_.centre}, start_.poses};
        for (int frame = 0; frame < tracks_.frames(); ++frame) {
            if (!started(frame)) continue;
            const auto after = keys_.lower_bound(frame);
            const auto before = after->first == frame ? after : std::prev(after);
            const auto seconds = [&](int at) { return tracks_.seconds[static_cast<size_t>(at)]; };
            const double share = before == after ? 0
                                                 : (seconds(frame) - seconds(before->first)) /
                                                       (seconds(after->first) - seconds(before->first));
            Pose pose = *started(frame);
            for (const auto& [key, weight] : {std::pair{before, 1 - share}, {after, share}}) {
                pose = shifted(pose, pose_of(start_keys_.at(key->first)), pose_of(key->second), weight);
            }
            result.poses[static_cast<size_t>(frame)] = pose;
        }
        return result;
    }

    const Tracks& tracks_;
    const KnownWorld& world_;
    CameraPath start_;
    std::map<int, PoseBlock> start_keys_;
    std::vector<const Track*> followed_;
    std::vector<int> marked_keys_;
    double mark_error_;
    double log_focal_;
    std::map<int, PoseBlock> keys_;
    std::deque<PointBlock> points_;
    std::deque<RayFrame> frames_;
    std::deque<Pixel> marks_;
    std::deque<Belief> beliefs_;
    std::vector<Belief*> assumed_;
    ceres::CauchyLoss robust_{1};
    ceres::HuberLoss gentle_{4 * kMarkWeight};
    ceres::Problem problem_;
};

}  // namespace

CameraSolve adjust(const Tracks& tracks, const KnownWorld& world, const Odometry& start, const Adjustment& settings) {
    // Beliefs are wide, and take more rounds to follow than a pixel's nudge does.
    const int nudge_rounds = settings.pitch ? 6 : 1;
    Bundle bundle(tracks, world, start, settings);
    if (!world.trusts_the_surface && bundle.moves()) {
        for (int round = 0; round < 3; ++round) {
            bundle.triangulate();
            bundle.solve(10);
        }
        bundle.take_scale_near_the_marks();
    }
    bundle.hold_to_the_surface(world.trusts_the_surface ? 0.15 : 0.05);
    bundle.solve(settings.pitch ? 40 : 12);
    CameraSolve solve{.landmarks = world.landmarks, .errors = start.errors, .mark_error = settings.mark_error};
    solve.path = bundle.settle(solve.errors);
    std::mt19937 random(1);
    for (int i = 0; i < settings.alternatives; ++i)
        solve.alternatives.push_back(bundle.solve_perturbed(random, nudge_rounds));
    return solve;
}

}  // namespace framewise
