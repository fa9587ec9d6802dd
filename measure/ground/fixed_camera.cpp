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

/// How well the body keeps its height and its speed over those frames, if its chest stays at one height.
double steadiness(const PathStretch& gait, const SubjectView& view, const Placement& body, const CameraPath& camera,
                  const FixedCameraOptions& options) {
    const auto marked = static_cast<size_t>(view.mark.frame);
    const auto ray = [&](size_t i, double y) {
        const Vec3 along = camera.lens.ray(*camera.poses[i], {body.frames[i]->chest.x, y});
        return along / length(level(along));
    };
    // In units of the camera's height over the chest.
    BodyPath path;
    std::vector<Sample> heights;
    for (auto i = static_cast<size_t>(gait.first); i <= static_cast<size_t>(gait.last); ++i) {
        if (!body.frames[i]) continue;
        const Vec3 chest = ray(i, body.frames[i]->chest.y);
        if (chest.y * ray(marked, body.frames[marked]->chest.y).y <= 0) return 0;
        const double range = 1 / std::abs(chest.y);
        path.push_back({view.seconds[i], level(chest) * range});
        heights.push_back(
            {view.seconds[i], range * (ray(i, view.outlines[i].top).y - ray(i, view.outlines[i].bottom).y)});
    }
    const Vec3 heading = unit(path.back().position - path.front().position);
    std::vector<Sample> covered;
    for (const PathPoint& point : path) covered.push_back({point.seconds, dot(point.position, heading)});
    const PolynomialFit run = fit_parabola(covered).value_or(PolynomialFit{.slope = 1});
    return likelihood_of(trend_of(heights), options.height_sigma) *
           (likelihood_of(run.acceleration * gait.seconds(view.seconds) / run.slope, options.speed_sigma) +
            options.unsteady_chance);
}

}  // namespace

CameraStand fixed_standing(const SubjectView& view, const std::function<std::optional<CameraPath>(double)>& camera_at,
                           const CameraStand& turns, const FixedCameraOptions& options) {
    const CameraStand prior =
        turns.pitch_sigma < options.pitch_sigma ? turns : CameraStand{options.usual_pitch, options.pitch_sigma};
    PathStretch gait;
    Placement body;
    const auto seconds_of = [&](const PathStretch& stretch) { return stretch.seconds(view.seconds); };
    if (const std::optional<CameraPath> camera = camera_at(prior.pitch)) {
        body = place_subject(view, *camera);
        // At a wrong pitch a steady speed drifts, so more is allowed.
        for (const PathStretch& stretch : find_stretches(body, view.seconds, {.steady_share = 0.2})) {
            if (stretch.kind == StretchKind::Gait && seconds_of(stretch) > seconds_of(gait)) gait = stretch;
        }
    }
    // The body is still gaining or losing speed at the ends.
    const int rim = (gait.last - gait.first) / options.parts_per_rim;
    gait = {gait.kind, gait.first + rim, gait.last - rim};
    double total = 0;
    double sum = 0;
    double squares = 0;
    const double step = 3 * prior.pitch_sigma / options.steps;
    for (int i = -options.steps; i <= options.steps; ++i) {
        const double pitch = prior.pitch + i * step;
        const std::optional<CameraPath> camera = camera_at(pitch);
        if (!camera) continue;
        const double weight =
            likelihood_of(i * step, prior.pitch_sigma) *
            (seconds_of(gait) > options.least_seconds ? steadiness(gait, view, body, *camera, options) : 1);
        total += weight;
        sum += weight * pitch;
        squares += weight * pitch * pitch;
    }
    if (!(total > 0)) return prior;
    return {sum / total, std::sqrt(std::max(squares / total - std::pow(sum / total, 2), step * step))};
}

}  // namespace framewise
