#include "measure/ground/scale_hold.h"

#include <algorithm>

#include "core/statistics.h"
#include "measure/motion/smoother.h"

namespace framewise {
namespace {

/// A stride or two on the ground, at one speed. Lengths are logarithms.
struct Block {
    size_t frame = 0;  ///< Its middle.
    double speed = 0;
    double distance = 0;  ///< From the camera to the body, by the ground.
    double height = 0;    ///< That this distance and its size in the picture imply.
    double drift = 0;
};

std::optional<Block> block_of(size_t from, size_t to, const SubjectView& view, const CameraPath& camera,
                              const Placement& body, const ScaleHoldOptions& options) {
    std::vector<double> distances;
    std::vector<double> heights;
    for (size_t i = from; i <= to; ++i) {
        const std::optional<PlacedFrame>& at = body.frames[i];
        if (!at || !at->clearance || std::abs(*at->clearance) > options.on_the_ground * body.height)
            return std::nullopt;
        const Outline& outline = view.outlines[i];
        const Pose& pose = *camera.poses[i];
        const Vec3 ray = camera.lens.ray(pose, {at->chest.x, outline.bottom});
        const double distance = (*view.grounds[i] - pose.position.y) / ray.y;
        if (!(distance > 0) || outline.bottom <= outline.top) return std::nullopt;
        distances.push_back(std::log(distance));
        heights.push_back(std::log(distance * (outline.bottom - outline.top) / pose.zoom));
    }
    const size_t middle = (from + to) / 2;
    const auto speed = [&](size_t a, size_t b) {
        return length(body.frames[b]->feet - body.frames[a]->feet) / (view.seconds[b] - view.seconds[a]);
    };
    if (middle == from ||
        std::abs(speed(from, middle) - speed(middle, to)) > options.same_speed * speed(from, to) + options.sway)
        return std::nullopt;
    return Block{middle, speed(from, to), median(distances), median(heights)};
}

/// The smaller of two changes, or none if they go opposite ways.
double agreed(double a, double b) {
    return a * b > 0 ? std::copysign(std::min(std::abs(a), std::abs(b)), a) : 0;
}

}  // namespace

HeldScale hold_scale(const SubjectView& view, const CameraPath& camera, const Placement& body,
                     const ScaleHoldOptions& options) {
    const size_t count = view.seconds.size();
    const auto marked = static_cast<size_t>(view.mark.frame);
    std::vector<Block> blocks;
    for (size_t from = 0, to = 0; to < count; ++to) {
        if (view.seconds[to] < view.seconds[from] + options.block_seconds) continue;
        if (const auto block = block_of(from, to, view, camera, body, options)) blocks.push_back(*block);
        from = to;
    }
    const auto gap = [](size_t a, size_t b) { return std::max(a, b) - std::min(a, b); };
    std::ranges::stable_sort(blocks, {}, [&](const Block& block) { return gap(block.frame, marked); });

    std::vector<SeriesMeasurement> series(count);
    for (size_t i = 0; i < count; ++i) {
        const bool steps = i > 0 && camera.poses[i] && camera.poses[i - 1];
        const double metres = steps ? length(camera.poses[i]->position - camera.poses[i - 1]->position) : 0;
        series[i].step_weight = 1 / (options.drift_sigma * options.drift_sigma * (metres + 1e-4));
    }
    series[marked].weight = 1e12;
    // The first block at each speed is what later ones are held to. It has the drift that is known by then.
    std::vector<Block> references;
    for (Block& block : blocks) {
        const auto same = std::ranges::find_if(references, [&](const Block& other) {
            return std::abs(other.speed - block.speed) < options.same_speed * other.speed + options.sway;
        });
        if (same == references.end()) {
            block.drift = smooth_series(series)[block.frame];
            references.push_back(block);
        } else if (block.frame != marked) {
            series[block.frame].value =
                same->drift + agreed(block.distance - same->distance, block.height - same->height);
            series[block.frame].weight = std::pow(options.block_sigma, -2);
        }
    }

    HeldScale held{smooth_series(series), std::vector<double>(count)};
    for (const int way : {1, -1}) {
        double variance = 0;
        double unexplained = 0;
        for (size_t i = marked; i < count; i += static_cast<size_t>(way)) {
            variance += 1 / series[i].step_weight;
            if (series[i].weight > 0 && i != marked) {
                // All comparisons share their reference's error, so they never do better than one.
                variance = std::min(variance, std::pow(options.block_sigma / 2, 2));
                unexplained = (unexplained + series[i].value - held.drift[i]) / 2;
            }
            held.sigma[i] = std::sqrt(variance + unexplained * unexplained / 2);
        }
    }
    return held;
}

void remove_drift(const std::vector<double>& drift, int marked, CameraPath& camera,
                  std::vector<std::optional<double>>& grounds) {
    const Vec3 start = camera.poses[static_cast<size_t>(marked)]->position;
    for (const int way : {1, -1}) {
        Vec3 before = start;
        Vec3 corrected = start;
        for (auto i = static_cast<size_t>(marked) + static_cast<size_t>(way); i < drift.size();
             i += static_cast<size_t>(way)) {
            if (!camera.poses[i]) continue;
            Vec3& place = camera.poses[i]->position;
            const double factor = std::exp(-drift[i]);
            corrected = corrected + (place - before) * factor;
            if (i < grounds.size() && grounds[i]) grounds[i] = corrected.y + (*grounds[i] - place.y) * factor;
            before = place;
            place = corrected;
        }
    }
}

}  // namespace framewise
