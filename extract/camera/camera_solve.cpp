#include "extract/camera/camera_solve.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/camera/adjustment.h"
#include "extract/camera/length_start.h"
#include "extract/camera/marked_frames.h"

namespace framewise {
namespace {

constexpr int kAlternatives = 6;
constexpr double kGivenFocalDoubt = 0.001;

/// A frame with too few marks for a pose of its own shows a mis-click only once the camera has been carried to it.
void drop_lone_misclicks(KnownWorld& world, const MarkedFrames& marked, const CameraPath& path, double unit) {
    constexpr double kBeyondDrift = 40;
    for (LandmarkFit& fit : world.landmarks) {
        const std::optional<Pose>& pose = path.poses[static_cast<size_t>(fit.landmark.frame)];
        if (marked.poses.contains(fit.landmark.frame) || !pose) continue;
        const std::optional<Pixel> pixel = path.lens.project(*pose, fit.landmark.world);
        fit.used = pixel && distance(*pixel, fit.landmark.pixel) < kBeyondDrift * unit;
    }
}

void judge_landmarks(CameraSolve& solve, double unit) {
    constexpr double kInconsistent = 5;  // Pixels of a 720-line picture.
    double squares = 0;
    double used = 0;
    for (LandmarkFit& fit : solve.landmarks) {
        const Landmark& mark = fit.landmark;
        const std::optional<Pose>& pose = solve.path.poses[static_cast<size_t>(mark.frame)];
        const std::optional<Pixel> pixel = pose ? solve.path.lens.project(*pose, mark.world) : std::nullopt;
        if (pixel) fit.error = distance(*pixel, mark.pixel);
        if (pixel && fit.used) {
            squares += fit.error * fit.error;
            ++used;
        } else if (pose) {
            solve.warnings.push_back(fmt::format(
                "the landmark \"{}\" on frame {} is {}, and is left out; click it again, or check its place", mark.name,
                mark.frame,
                pixel ? number_text(fit.error, 0) + " pixels from where the others put it" : "behind the camera"));
        }
    }
    if (const double error = std::sqrt(squares / std::max(used, 1.0)); !(error < kInconsistent * unit)) {
        solve = {
            fmt::format("the camera's motion misses the landmarks by {} pixels; the field of view may change, or the "
                        "video cut, or a mark be on the wrong frame",
                        number_text(error, 0))};
    }
}

}  // namespace

CameraSolve solve_camera(Tracks tracks, const WorldMarks& marks, int first, int last) {
    drop_overlays(tracks);
    KnownWorld world{marks.surface, marks.water_level};
    Adjustment settings{.alternatives = kAlternatives};
    const MarkedFrames marked =
        marks.landmarks.empty() && marks.known_length
            ? start_from_length(tracks, marks, last, settings)
            : solve_marked_frames(marks.landmarks, tracks.centre, tracks.unit, marks.vertical_degrees);
    if (!marked.failure.empty()) return {marked.failure};
    world.landmarks = marked.landmarks;
    settings.mark_error = marked.mark_error;
    if (marks.vertical_degrees) settings.log_focal = {std::log(marked.lens.focal), kGivenFocalDoubt};

    const Odometry carried = carry_camera(tracks, world, marked.lens, marked.poses, first, last);
    drop_lone_misclicks(world, marked, carried.path, tracks.unit);
    CameraSolve solve = adjust(tracks, world, carried, settings);
    judge_landmarks(solve, tracks.unit);
    return solve;
}

}  // namespace framewise
