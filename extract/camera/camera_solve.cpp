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

void drop_frames_that_do_not_fit(CameraSolve& solve, double unit) {
    constexpr double kMostError = 2.5;  // Pixels of a 720-line picture. A sound solve has about a fifth of that.
    for (size_t frame = 0; frame < solve.errors.size(); ++frame) {
        if (solve.errors[frame] <= kMostError * unit) continue;
        solve.path.poses[frame].reset();
        for (CameraPath& path : solve.alternatives) path.poses[frame].reset();
    }
}

/// Before the first marks and after the last, nothing holds the scale. The alternatives drift, one way or the other.
void add_drift(CameraSolve& solve) {
    constexpr double kDrift = 0.0005;  // The scale's error for each metre travelled.
    const auto [first, last] =
        std::ranges::minmax(solve.landmarks, {}, [](const LandmarkFit& fit) { return fit.landmark.frame; });
    double sign = 1;
    for (CameraPath& path : solve.alternatives) {
        sign = -sign;
        for (const auto& [from, step] : {std::pair{last.landmark.frame, 1}, {first.landmark.frame, -1}}) {
            double travelled = 0;
            Vec3 drift;
            std::optional<Vec3> before;
            for (auto frame = static_cast<size_t>(from); frame < path.poses.size();
                 frame += static_cast<size_t>(step)) {
                if (!path.poses[frame]) continue;
                Vec3& place = path.poses[frame]->position;
                const Vec3 moved = place - before.value_or(place);
                before = place;
                travelled += length(moved);
                drift = drift + moved * (sign * kDrift * travelled);
                place = place + drift;
            }
        }
    }
}

/// Where a body's height starts and ends in a picture is a matter of judgement, and everything scales with it.
void add_scale_error(CameraSolve& solve) {
    constexpr double kError = 0.012;
    const Vec3 foot = solve.landmarks.front().landmark.world;
    for (size_t i = 0; i < solve.alternatives.size(); ++i) {
        for (std::optional<Pose>& pose : solve.alternatives[i].poses) {
            if (pose)
                pose->position =
                    foot + (pose->position - foot) * (2 * i < solve.alternatives.size() ? 1 + kError : 1 - kError);
        }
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
                        "video cut, or a mark be on the wrong frame, or the \"scene\" or \"groundHeight\" be wrong",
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
    world.trusts_the_surface = marks.surface->is_a_scene() || marks.landmarks.empty();
    settings.mark_error = marked.mark_error;
    if (marks.vertical_degrees) settings.log_focal = {std::log(marked.lens.focal), kGivenFocalDoubt, true};

    const Odometry carried = carry_camera(tracks, world, marked.lens, marked.poses, first, last);
    drop_lone_misclicks(world, marked, carried.path, tracks.unit);
    CameraSolve solve = adjust(tracks, world, carried, settings);
    drop_frames_that_do_not_fit(solve, tracks.unit);
    add_drift(solve);
    if (marks.landmarks.empty()) add_scale_error(solve);
    judge_landmarks(solve, tracks.unit);
    if (solve.failure.empty() && marks.footing && !marks.landmarks.empty())
        solve.surface_over_parallax = surface_over_parallax(tracks, solve, *marks.surface, *marks.footing);
    return solve;
}

}  // namespace framewise
