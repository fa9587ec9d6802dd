#include "extract/camera/camera_solve.h"

#include <algorithm>
#include <future>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

/// On a frame with too few landmarks for a pose of its own, a mis-click shows only once odometry has given it one.
void reject_lone_outliers(KnownWorld& world, const MarkedFrames& marked, const CameraPath& path, double unit,
                          const CameraSolveOptions& options) {
    for (LandmarkFit& fit : world.landmarks) {
        const std::optional<Pose>& pose = path.poses[static_cast<size_t>(fit.landmark.frame)];
        if (marked.poses.contains(fit.landmark.frame) || !pose) continue;
        const std::optional<Pixel> pixel = path.lens.project(*pose, fit.landmark.world);
        fit.used = pixel && distance(*pixel, fit.landmark.pixel) < options.lone_outlier_pixels * unit;
    }
}

void drop_frames_that_do_not_fit(CameraSolve& solve, double unit, const CameraSolveOptions& options) {
    for (size_t frame = 0; frame < solve.errors.size(); ++frame) {
        if (solve.errors[frame] <= options.most_reprojection_error * unit) continue;
        solve.path.poses[frame].reset();
        for (CameraPath& path : solve.alternatives) path.poses[frame].reset();
    }
}

/// Before the first marks and after the last, nothing holds the scale. The alternatives drift, one way or the other.
void add_drift(CameraSolve& solve, const CameraSolveOptions& options) {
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
                drift = drift + moved * (sign * options.scale_drift * travelled);
                place = place + drift;
            }
        }
    }
}

void check_landmarks(CameraSolve& solve, double unit, const CameraSolveOptions& options) {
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
    if (const double error = std::sqrt(squares / std::max(used, 1.0)); !(error < options.most_landmark_error * unit)) {
        solve = {
            fmt::format("the camera's motion misses the landmarks by {} pixels; the field of view may change, or the "
                        "video cut, or a mark be on the wrong frame, or the \"scene\" or \"groundHeight\" be wrong",
                        number_text(error, 0))};
    }
}

}  // namespace

CameraSolve solve_camera(Tracks tracks, const WorldMarks& marks, int first, int last,
                         const CameraSolveOptions& options) {
    drop_overlays(tracks, options.overlays);
    KnownWorld world{marks.surface, marks.water_level};
    BundleSetup setup{.alternatives = options.alternatives};
    const MarkedFrames marked =
        solve_marked_frames(marks.landmarks, tracks.centre, tracks.unit, marks.vertical_degrees, options.resection);
    if (!marked.failure.empty()) return {marked.failure};
    world.landmarks = marked.landmarks;
    world.trusts_the_surface = marks.surface->is_a_scene();
    setup.mark_error = marked.mark_error;
    setup.first_marked = marked.poses.begin()->first;
    std::future<std::optional<int>> zoom = std::async(std::launch::async, [&, from = setup.first_marked] {
        return LensSurvey(tracks, marked.lens.vertical_degrees(), first, from, last, options.lens).zoom_frame();
    });
    if (marks.vertical_degrees) setup.log_focal = {std::log(marked.lens.focal), options.given_log_focal_sigma, true};

    const Odometry odometry = track_camera(tracks, world, marked.lens, marked.poses, first, last, options.odometry);
    reject_lone_outliers(world, marked, odometry.path, tracks.unit, options);
    CameraSolve solve = adjust_bundle(tracks, world, odometry, setup, options.bundle_adjustment);
    drop_frames_that_do_not_fit(solve, tracks.unit, options);
    add_drift(solve, options);
    check_landmarks(solve, tracks.unit, options);
    if (const std::optional<int> frame = zoom.get(); frame && solve.failure.empty())
        solve.warnings.push_back(fmt::format(
            "the field of view seems to change, near frame {}, and a solve from landmarks has only one: figures from "
            "the other side of that frame may be off by as much. A solve from a \"bodyHeight\" alone allows for it",
            *frame));
    if (solve.failure.empty() && marks.footing)
        solve.surface_over_parallax =
            surface_over_parallax(tracks, solve, *marks.surface, *marks.footing, options.parallax);
    return solve;
}

}  // namespace framewise
