#include "extract/camera/ground_parallax.h"

#include <algorithm>

#include "core/statistics.h"

namespace framewise {
namespace {

/// The corner's distance from the camera on that frame, by triangulation.
std::optional<double> triangulated_distance(const Track& track, int frame, const CameraPath& path, double unit,
                                            const ParallaxOptions& options) {
    const auto pose_on = [&](int at) -> const std::optional<Pose>& { return path.poses[static_cast<size_t>(at)]; };
    if (!pose_on(frame)) return std::nullopt;
    const Vec3 eye = pose_on(frame)->position;
    const Vec3 ray = path.lens.ray(*pose_on(frame), track.at(frame));
    double sum = 0;
    double weight = 0;
    for (int other = track.first; other <= track.last(); ++other) {
        if (!pose_on(other)) continue;
        const Vec3 seen = path.lens.ray(*pose_on(other), track.at(other));
        const Vec3 baseline = eye - pose_on(other)->position;
        const Vec3 across = baseline - seen * dot(baseline, seen);
        sum -= dot(ray, across);
        weight += dot(across, across);
    }
    if (!(sum > 0)) return std::nullopt;
    const Vec3 point = eye + ray * (weight / sum);
    double parallax = 0;
    double error = 0;
    for (int other = track.first; other <= track.last(); ++other) {
        if (!pose_on(other)) continue;
        const Vec3 towards = framewise::unit(point - pose_on(other)->position);
        parallax = std::max(parallax, path.lens.focal * length(towards - ray));
        error = std::max(error, path.lens.focal * length(towards - path.lens.ray(*pose_on(other), track.at(other))));
    }
    return parallax > options.least_parallax * unit && error < options.most_reprojection_share * parallax
               ? std::optional{weight / sum}
               : std::nullopt;
}

std::vector<double> inliers_of(double ratio, std::vector<double> ratios, double share) {
    std::erase_if(ratios, [&](double other) { return std::abs(other / ratio - 1) > share; });
    return ratios;
}

/// What most of the ratios agree on.
std::optional<double> consensus_of(const std::vector<double>& ratios, Consensus needed) {
    std::vector<double> cluster;
    for (const double ratio : ratios) {
        if (std::vector<double> alike = inliers_of(ratio, ratios, needed.share); alike.size() > cluster.size())
            cluster = std::move(alike);
    }
    return cluster.size() >= needed.count && 2 * cluster.size() > ratios.size() ? std::optional{median(cluster)}
                                                                                : std::nullopt;
}

/// Metres for each unit of the camera's motion, which the solve may have scaled to fit a wrong surface.
std::optional<double> scale_by_landmarks(const Tracks& tracks, const CameraSolve& camera, int frame,
                                         const ParallaxOptions& options) {
    // The scale may drift, so it is taken from the marks that are nearest in time.
    int nearest = camera.landmarks.front().landmark.frame;
    for (const LandmarkFit& fit : camera.landmarks) {
        if (std::abs(fit.landmark.frame - frame) < std::abs(nearest - frame)) nearest = fit.landmark.frame;
    }
    std::vector<double> scales;
    for (const Track& track : tracks.all) {
        if (track.landmark < 0) continue;
        const LandmarkFit& fit = camera.landmarks[static_cast<size_t>(track.landmark)];
        if (!fit.used || fit.landmark.frame != nearest || nearest < track.first || nearest > track.last()) continue;
        if (const std::optional<double> seen = triangulated_distance(track, nearest, camera.path, tracks.unit, options))
            scales.push_back(length(fit.landmark.world - camera.path.poses[static_cast<size_t>(nearest)]->position) /
                             *seen);
    }
    return consensus_of(scales, options.landmarks);
}

}  // namespace

std::optional<double> surface_over_parallax(const Tracks& tracks, const CameraSolve& camera, const Surface& surface,
                                            const Stance& footing, const ParallaxOptions& options) {
    const std::optional<Pose>& pose = camera.path.poses[static_cast<size_t>(footing.frame)];
    const std::optional<double> scale = scale_by_landmarks(tracks, camera, footing.frame, options);
    if (!pose || !scale) return std::nullopt;
    std::vector<std::pair<double, double>> corners;  // Pixels from the feet, and the ratio.
    for (const Track& track : tracks.all) {
        if (footing.frame < track.first || footing.frame > track.last()) continue;
        const Pixel pixel = track.at(footing.frame);
        if (distance(pixel, footing.feet) > footing.body_pixels) continue;
        const std::optional<SurfaceHit> hit = surface.cast(pose->position, camera.path.lens.ray(*pose, pixel));
        const std::optional<double> seen =
            triangulated_distance(track, footing.frame, camera.path, tracks.unit, options);
        if (hit && seen)
            corners.emplace_back(distance(pixel, footing.feet), length(hit->point - pose->position) / (*seen * *scale));
    }
    std::ranges::sort(corners);
    std::vector<double> ratios;
    for (size_t i = 0; i < std::min(corners.size(), options.nearest_corners); ++i) ratios.push_back(corners[i].second);
    // On a ledge, most of what is round the feet is lower ground. So a few corners are enough to bear the surface out.
    if (const std::vector<double> on_it = inliers_of(1, ratios, options.ground.share);
        on_it.size() >= options.ground.count)
        return median(on_it);
    return consensus_of(ratios, options.ground);
}

}  // namespace framewise
