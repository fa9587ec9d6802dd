#include "extract/camera/corner_map.h"

#include <algorithm>
#include <deque>
#include <span>

#include <ceres/autodiff_cost_function.h>
#include <ceres/loss_function.h>
#include <ceres/problem.h>
#include <ceres/solver.h>

#include "extract/camera/cost_functions.h"

namespace framewise {
namespace {

struct ZoomStepError {
    double sigma;

    template <typename T>
    bool operator()(const T* before, const T* after, T* residual) const {
        residual[0] = (*after - *before) / sigma;
        return true;
    }
};

/// One bundle adjustment of a `CornerMap`.
class WindowAdjuster {
public:
    WindowAdjuster(CornerMap& map, size_t from, size_t to, FocalFreedom freedom)
        : map_(map),
          keyframes_(map.keyframes.data(), to),
          from_(std::max<size_t>(from, 1)),
          freedom_(freedom),
          sigma_(map.options.corner_sigma * map.tracks->unit),
          shared_log_focal_(keyframes_.back().log_focal),
          problem_(keeping_ownership()) {
        const auto oldest = std::ranges::lower_bound(map.tracks->all, keyframes_[from_ - 1].frame - map.longest_track,
                                                     {}, &Track::first);
        for (auto i = static_cast<size_t>(oldest - map.tracks->all.begin());
             i < map.corners.size() && map.tracks->all[i].first <= keyframes_.back().frame; ++i) {
            if (map.corners[i].is_started && map.tracks->all[i].last() > keyframes_[from_ - 1].frame) add_corner(i);
        }
        for (size_t k = 0; k < keyframes_.size(); ++k) add_keyframe(k);
    }

    void solve(int iterations) {
        if (added_.empty()) return;
        ceres::Solver::Options solver;
        solver.linear_solver_type = ceres::DENSE_SCHUR;
        solver.linear_solver_ordering = ordering_;
        solver.max_num_iterations = iterations;
        solver.function_tolerance = map_.options.function_tolerance;
        solver.parameter_tolerance = 1e-12;        // So that only the cost ends the solve.
        solver.initial_trust_region_radius = 1e6;  // The start is near, so begin with long steps.
        solver.logging_type = ceres::SILENT;
        ceres::Solver::Summary summary;
        ceres::Solve(solver, &problem_, &summary);
        if (freedom_ == FocalFreedom::Shared) {
            for (MapKeyframe& keyframe : map_.keyframes) keyframe.log_focal = shared_log_focal_;
        }
        for (const size_t i : added_) judge(i);
    }

private:
    static ceres::Problem::Options keeping_ownership() {
        ceres::Problem::Options options;
        options.loss_function_ownership = options.cost_function_ownership = ceres::DO_NOT_TAKE_OWNERSHIP;
        options.disable_all_safety_checks = true;
        return options;
    }

    /// A long track gives its two ends, and an even sample of the keyframes between.
    [[nodiscard]] std::vector<MapKeyframe*> views_of(size_t corner) const {
        const Track& track = map_.tracks->all[corner];
        const auto begin = std::ranges::lower_bound(keyframes_, track.first, {}, &MapKeyframe::frame);
        const auto count = std::ranges::upper_bound(keyframes_, track.last(), {}, &MapKeyframe::frame) - begin;
        const auto every = count / (map_.options.most_observations - 1) + 1;
        std::vector<MapKeyframe*> views;
        for (std::ptrdiff_t k = 0; k < count; ++k) {
            const auto turn = begin - keyframes_.begin() + k + static_cast<std::ptrdiff_t>(corner);
            if (k == 0 || k + 1 == count || turn % every == 0) views.push_back(&begin[k]);
        }
        return views;
    }

    [[nodiscard]] CornerReprojectionError error_of(size_t corner, const MapKeyframe& view) const {
        const Pixel pixel = map_.tracks->all[corner].at(view.frame);
        return {&map_.corners[corner].ray, {pixel.x - map_.tracks->centre.x, pixel.y - map_.tracks->centre.y}, sigma_};
    }

    [[nodiscard]] Prior prior_of(const MappedCorner& corner) const {
        return {corner.guess, map_.options.guess_sigma + map_.options.guess_share * corner.guess};
    }

    /// The robust loss would ignore a corner whose depth is far out, so an outlier starts again from its parallax.
    void triangulate(size_t i, const std::vector<MapKeyframe*>& views) {
        MappedCorner& corner = map_.corners[i];
        const auto ray_from = [&](const MapKeyframe& view) {
            return AnchorRay::of(pose_of(view.pose), {std::exp(view.log_focal), map_.tracks->centre},
                                 map_.tracks->all[i].at(view.frame));
        };
        corner.ray = ray_from(*views.front());
        const AnchorRay last = ray_from(*views.back());
        const Vec3 baseline = corner.ray.origin - last.origin;
        const Vec3 across = baseline - last.along * dot(baseline, last.along);
        const double weight = std::pow(sigma_ / std::exp(shared_log_focal_) / prior_of(corner).sigma, 2);
        corner.point = {
            0, 0,
            std::max((weight * corner.guess - dot(corner.ray.along, across)) / (weight + dot(across, across)), 0.0)};
    }

    void add_corner(size_t i) {
        const std::vector<MapKeyframe*> views = views_of(i);
        MappedCorner& corner = map_.corners[i];
        if (views.size() < 2) {
            // It will never be adjusted, so its depth would not follow the scale as that settles.
            if (map_.tracks->all[i].last() <= keyframes_.back().frame) corner.is_outlier = true;
            return;
        }
        if (corner.is_outlier) triangulate(i, views);
        ceres::LossFunction* loss = &losses_.emplace_back(&cauchy_, map_.weight_of(i), ceres::DO_NOT_TAKE_OWNERSHIP);
        for (MapKeyframe* view : views) {
            const Pixel pixel = map_.tracks->all[i].at(view->frame);
            problem_.AddResidualBlock(
                &errors_.emplace_back(&corner.ray,
                                      Pixel{pixel.x - map_.tracks->centre.x, pixel.y - map_.tracks->centre.y}, sigma_),
                loss, view->pose.data(), corner.point.data(),
                freedom_ == FocalFreedom::Shared ? &shared_log_focal_ : &view->log_focal);
        }
        problem_.AddResidualBlock(&priors_.emplace_back(prior_of(corner)), nullptr, corner.point.data());
        ordering_->AddElementToGroup(corner.point.data(), 0);
        added_.push_back(i);
    }

    void add_keyframe(size_t k) {
        MapKeyframe& keyframe = keyframes_[k];
        if (freedom_ == FocalFreedom::Zooms && k >= from_)
            problem_.AddResidualBlock(&zoom_step_, &soft_l1_, &keyframes_[k - 1].log_focal, &keyframe.log_focal);
        if (freedom_ == FocalFreedom::Zooms && k + 1 == from_) problem_.AddParameterBlock(&keyframe.log_focal, 1);
        for (double* block : {keyframe.pose.data(), &keyframe.log_focal}) {
            if (!problem_.HasParameterBlock(block)) continue;
            ordering_->AddElementToGroup(block, 1);
            if (k < from_ || (block == &keyframe.log_focal && freedom_ == FocalFreedom::Held))
                problem_.SetParameterBlockConstant(block);
        }
        if (k == 0 && problem_.HasParameterBlock(&shared_log_focal_))
            ordering_->AddElementToGroup(&shared_log_focal_, 2);
    }

    /// Sets whether it fits, and how well its parallax gives its depth.
    void judge(size_t i) {
        MappedCorner& corner = map_.corners[i];
        const std::vector<MapKeyframe*> views = views_of(i);
        double squares = 0;
        std::array<double, 2> sums{};
        double information = 0;
        for (const MapKeyframe* view : views) {
            const std::array<const double*, 3> parameters{view->pose.data(), corner.point.data(), &view->log_focal};
            std::array<double, 2> residuals{};
            std::array<double, 6> by_point{};
            std::array<double*, 3> jacobians{nullptr, by_point.data(), nullptr};
            error_of(i, *view).Evaluate(parameters.data(), residuals.data(), jacobians.data());
            squares += residuals[0] * residuals[0] + residuals[1] * residuals[1];
            sums = {sums[0] + by_point[2], sums[1] + by_point[5]};
            information += by_point[2] * by_point[2] + by_point[5] * by_point[5];
        }
        const auto count = static_cast<double>(views.size());
        // What all views share is taken up by the ray's direction.
        information -= (sums[0] * sums[0] + sums[1] * sums[1]) / count;
        corner.variance = 1 / (std::max(information, 0.0) + std::pow(prior_of(corner).sigma, -2));
        corner.is_outlier = !(std::sqrt(squares / count) * map_.options.corner_sigma < map_.options.most_corner_error);
    }

    CornerMap& map_;
    std::span<MapKeyframe> keyframes_;
    size_t from_;  ///< The very first keyframe is always held, since nothing else says where the world is.
    FocalFreedom freedom_;
    double sigma_;
    double shared_log_focal_;
    std::vector<size_t> added_;
    std::deque<CornerReprojectionError> errors_;
    std::deque<InverseDepthError> priors_;
    ceres::AutoDiffCostFunction<ZoomStepError, 1, 1, 1> zoom_step_{new ZoomStepError{map_.options.zoom_step_sigma}};
    ceres::CauchyLoss cauchy_{1};
    ceres::SoftLOneLoss soft_l1_{1};
    std::deque<ceres::ScaledLoss> losses_;
    std::shared_ptr<ceres::ParameterBlockOrdering> ordering_ = std::make_shared<ceres::ParameterBlockOrdering>();
    ceres::Problem problem_;
};

}  // namespace

void CornerMap::adjust(size_t from, size_t to, int iterations, FocalFreedom freedom) {
    if (to > std::max<size_t>(from, 1)) WindowAdjuster(*this, from, to, freedom).solve(iterations);
}

}  // namespace framewise
