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

namespace framewise {
namespace {

constexpr double kKeySeconds = 0.1;
constexpr double kCornerNoise = 0.7;  // Pixels of a 720-line picture.
/// A track's errors are one drift and not a fresh draw on each frame, so the marks get this many times their due.
constexpr double kMarkWeight = 3;
constexpr size_t kLeastSights = 15;
constexpr double kMostRoll = 0.001;
/// Of a corner's nearness against the surface that it seems to lie on, and, far more loosely, against its start.
constexpr double kSurfaceDoubt = 0.015;
constexpr double kFreeDoubt = 0.1;

using PoseBlock = std::array<double, 6>;   // Place, then yaw, pitch and roll.
using PointBlock = std::array<double, 3>;  // Two offsets across its first ray, and its nearness.

Pose pose_of(const PoseBlock& block) {
    return {{block[0], block[1], block[2]}, block[3], block[4], block[5]};
}

/// The fixed frame that a corner's three numbers are in.
struct RayFrame {
    Vec3 origin;
    Vec3 along;
    Vec3 side;
    Vec3 up;

    static RayFrame of(const Pose& pose, const Lens& lens, Pixel pixel) {
        const Vec3 along = lens.ray(pose, pixel);
        return {pose.position, along, (lens.ray(pose, {pixel.x + 1, pixel.y}) - along) * lens.focal,
                (lens.ray(pose, {pixel.x, pixel.y + 1}) - along) * lens.focal};
    }

    template <typename T>
    [[nodiscard]] T component(double Vec3::* axis, const T* point) const {
        return along.*axis + side.*axis * point[0] + up.*axis * point[1];
    }
};

template <typename T>
void write_miss(const T* pose, const T& log_focal, const std::array<T, 3>& towards, Pixel off_centre, double noise,
                T* miss) {
    using std::exp;
    const std::array<T, 3> own = camera_from_world(pose + 3, towards);
    const T zoom = exp(log_focal) / (own[2] < -1e-3 ? -own[2] : T(1e-3));
    miss[0] = (zoom * own[0] - off_centre.x) / noise;
    miss[1] = (-zoom * own[1] - off_centre.y) / noise;
}

struct CornerMiss {
    const RayFrame* frame;
    Pixel off_centre;
    double noise;

    template <typename T>
    bool operator()(const T* pose, const T* point, const T* log_focal, T* miss) const {
        const auto towards = [&](double Vec3::* axis, int i) {
            return frame->component(axis, point) + point[2] * (frame->origin.*axis - pose[i]);
        };
        write_miss(pose, *log_focal, {towards(&Vec3::x, 0), towards(&Vec3::y, 1), towards(&Vec3::z, 2)}, off_centre,
                   noise, miss);
        return true;
    }
};

struct MarkMiss {
    Vec3 world;
    const Pixel* off_centre;
    double noise;

    template <typename T>
    bool operator()(const T* pose, const T* log_focal, T* miss) const {
        write_miss(pose, *log_focal, {world.x - pose[0], world.y - pose[1], world.z - pose[2]}, *off_centre, noise,
                   miss);
        return true;
    }
};

struct OffThePlane {
    const RayFrame* frame;
    SurfaceHit plane;

    template <typename T>
    bool operator()(const T* point, T* miss) const {
        const Vec3 n = plane.normal;
        const T facing = n.x * frame->component(&Vec3::x, point) + n.y * frame->component(&Vec3::y, point) +
                         n.z * frame->component(&Vec3::z, point);
        miss[0] = (point[2] * dot(n, plane.point - frame->origin) - facing) / (kSurfaceDoubt * dot(n, frame->along));
        return true;
    }
};

struct OffTheBelief {
    const Belief* belief;
    int index;

    template <typename T>
    bool operator()(const T* block, T* miss) const {
        miss[0] = (block[index] - belief->value) / belief->doubt;
        return true;
    }
};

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
        double* first =
            keys_
                .at(std::ranges::find_if(world.landmarks,
                                         [&](const LandmarkFit& fit) { return keys_.contains(fit.landmark.frame); })
                        ->landmark.frame)
                .data();
        if (settings.log_focal) assumed_.push_back(believe<1>(&log_focal_, 0, *settings.log_focal));
        if (settings.yaw) believe<6>(first, 3, *settings.yaw);
        if (settings.pitch) assumed_.push_back(believe<6>(first, 4, *settings.pitch));
    }

    CameraPath solve(int rounds) {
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
        return path();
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
                    {{ray.origin, ray.along + ray.side * side + ray.up * up, nearness}, track.at(frame)});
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
        const CameraPath result = solve(rounds);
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
        for (auto key = begin; key != end; ++key) {
            problem_.AddResidualBlock(new ceres::AutoDiffCostFunction<CornerMiss, 2, 6, 3, 1>(new CornerMiss{
                                          &frame, off_centre(track.at(key->first)), kCornerNoise * tracks_.unit}),
                                      &robust_, key->second.data(), point, &log_focal_);
        }
        believe<3>(point, 2, {nearness, kFreeDoubt + nearness});
        std::optional<SurfaceHit> plane =
            world_.surface == nullptr ? std::nullopt : world_.surface->cast(frame.origin, frame.along);
        if (track.landmark >= 0 && world_.landmarks[static_cast<size_t>(track.landmark)].used)
            plane = {world_.landmarks[static_cast<size_t>(track.landmark)].landmark.world, frame.along};
        constexpr double kGrazing = 0.03;
        constexpr double kOnIt = 0.15;
        if (!plane || std::abs(dot(plane->normal, frame.along)) < kGrazing ||
            std::abs(nearness * length(plane->point - frame.origin) - 1) > kOnIt)
            return;
        problem_.AddResidualBlock(new ceres::AutoDiffCostFunction<OffThePlane, 1, 3>(new OffThePlane{&frame, *plane}),
                                  &robust_, point);
    }

    void add_mark(const Landmark& mark) {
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
    bundle.solve(settings.pitch ? 40 : 15);
    CameraSolve solve{.landmarks = world.landmarks, .errors = start.errors, .mark_error = settings.mark_error};
    solve.path = bundle.settle(solve.errors);
    std::mt19937 random(1);
    for (int i = 0; i < settings.alternatives; ++i)
        solve.alternatives.push_back(bundle.solve_perturbed(random, nudge_rounds));
    return solve;
}

}  // namespace framewise
