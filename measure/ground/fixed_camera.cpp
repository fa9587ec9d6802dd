#include "measure/ground/fixed_camera.h"

#include <algorithm>

#include "measure/motion/path_figures.h"
#include "measure/motion/stretches.h"

namespace framewise {
namespace {

double likelihood_of(double off, double sigma) {
    return std::exp(-off * off / (2 * sigma * sigma));
}

/// By what share the values change from the first to the last, along a line through them.
double trend_of(const std::vector<Sample>& samples) {
    const std::optional<PolynomialFit> line = fit_line(samples);
    return line ? line->slope * (samples.back().seconds - samples.front().seconds) / line->value : 0;
}

/// How well the body keeps its height and its speed over those frames.
double steadiness(const PathStretch& gait, const SubjectView& view, const CameraPath& camera,
                  const FixedCameraOptions& options) {
    const Placement body = place_subject(view, camera);
    if (!body.failure.empty()) return 0;
    std::vector<Sample> heights;
    for (auto i = static_cast<size_t>(gait.first); i <= static_cast<size_t>(gait.last); ++i) {
        if (!body.frames[i]) continue;
        const Pose& pose = *camera.poses[i];
        const auto rise = [&](double y) {
            const Vec3 ray = camera.lens.ray(pose, {body.frames[i]->chest.x, y});
            return ray.y / length(level(ray));
        };
        heights.push_back({view.seconds[i], length(level(body.frames[i]->feet - pose.position)) *
                                                (rise(view.outlines[i].top) - rise(view.outlines[i].bottom))});
    }
    const std::vector<Sample> speeds =
        speeds_of(body.path(view.seconds, gait.first, gait.last), Direction::Level, SpeedOptions{}.stride_seconds);
    return likelihood_of(trend_of(heights), options.height_sigma) *
           (likelihood_of(trend_of(speeds), options.speed_sigma) + options.unsteady_chance);
}

}  // namespace

Standing fixed_standing(const SubjectView& view, const std::function<std::optional<CameraPath>(double)>& camera_at,
                        const Standing& turns, const FixedCameraOptions& options) {
    const Standing prior = turns.pitch_sigma < options.pitch_sigma ? turns : Standing{options.usual_pitch, options.pitch_sigma};
    PathStretch gait;
    const auto seconds_of = [&](const PathStretch& stretch) { return stretch.seconds(view.seconds); };
    if (const std::optional<CameraPath> camera = camera_at(prior.pitch)) {
        // At a wrong pitch a steady speed drifts, so more is allowed.
        for (const PathStretch& stretch : find_stretches(place_subject(view, *camera), view.seconds, {.steady_share = 0.2})) {
            if (stretch.kind == StretchKind::Gait && seconds_of(stretch) > seconds_of(gait)) gait = stretch;
        }
    }
    double total = 0;
    double sum = 0;
    double squares = 0;
    const double step = 3 * prior.pitch_sigma / options.steps;
    for (int i = -options.steps; i <= options.steps; ++i) {
        const double pitch = prior.pitch + i * step;
        const std::optional<CameraPath> camera = camera_at(pitch);
        if (!camera) continue;
        const double weight = likelihood_of(i * step, prior.pitch_sigma) *
                              (seconds_of(gait) > options.least_seconds ? steadiness(gait, view, *camera, options) : 1);
        total += weight;
        sum += weight * pitch;
        squares += weight * pitch * pitch;
    }
    if (!(total > 0)) return prior;
    return {sum / total, std::sqrt(std::max(squares / total - std::pow(sum / total, 2), step * step))};
}

}  // namespace framewise
