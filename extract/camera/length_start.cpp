#include "extract/camera/length_start.h"

#include <algorithm>

namespace framewise {
namespace {

/// Metres: a height from which to look down for the ground.
constexpr double kAboveAll = 1e6;

/// With its pitch wrong, a camera that follows a body over flat ground seems to rise or sink as it goes.
double climb_of(const CameraPath& path, const LengthStartOptions& options) {
    const auto has_pose = [](const std::optional<Pose>& pose) { return pose.has_value(); };
    const Vec3 travel = (*std::find_if(path.poses.rbegin(), path.poses.rend(), has_pose))->position -
                        (*std::ranges::find_if(path.poses, has_pose))->position;
    return std::abs(travel.y) / std::max(length(travel), options.least_travel);
}

/// Over flat ground, a long lens looks the same as a short one unless the camera turns or rises.
bool turns_or_rises(const CameraPath& path, const LengthStartOptions& options) {
    const Pose first =
        **std::ranges::find_if(path.poses, [](const std::optional<Pose>& pose) { return pose.has_value(); });
    return std::ranges::any_of(path.poses, [&](const std::optional<Pose>& pose) {
        return pose &&
               (std::abs(pose->yaw - first.yaw) > options.least_turn ||
                pose->position.y - first.position.y >
                    options.least_rise + length(level(pose->position - first.position)) / options.run_per_false_rise);
    });
}

bool moves(const Tracks& tracks, const LengthStartOptions& options) {
    const auto has_moved = [&](const Track& track) {
        return std::ranges::any_of(track.places, [&](const auto& place) {
            return distance({place[0], place[1]}, track.at(track.first)) > options.moved_pixels * tracks.unit;
        });
    };
    return static_cast<size_t>(std::ranges::count_if(tracks.all, has_moved)) * options.tracks_per_moved >
           tracks.all.size();
}

/// The camera at that pitch which sees the length where it is marked, with its lower end at the ground's origin.
std::optional<MarkedFrames> place(const KnownLength& known, const Lens& lens, double pitch, double ground,
                                  const LengthStartOptions& options) {
    const bool is_upright = std::abs(known.a.y - known.b.y) > std::abs(known.a.x - known.b.x);
    const auto [foot, head] = known.a.y > known.b.y ? std::pair{known.a, known.b} : std::pair{known.b, known.a};
    Pose pose{{}, 0, pitch};
    const Vec3 low = lens.ray(pose, foot);
    const Vec3 high = lens.ray(pose, head);
    if (low.y > -options.least_descent || (!is_upright && high.y > -options.least_descent)) return std::nullopt;
    // For a camera one metre up.
    const Vec3 base = low / -low.y;
    const Vec3 span =
        is_upright ? Vec3{0, 1 + high.y * length(level(base)) / length(level(high)), 0} : high / -high.y - base;
    const double scale = known.metres / length(span);
    const Vec3 origin{0, ground, 0};
    pose.position = origin - base * scale;
    return MarkedFrames{.lens = lens,
                        .poses = {{known.frame, pose}},
                        .landmarks = {{{"the known length's foot", origin, known.frame, foot}},
                                      {{"the known length's other end", origin + span * scale, known.frame, head}}}};
}

}  // namespace

MarkedFrames start_from_length(const Tracks& tracks, const WorldMarks& marks, int last, BundleSetup& setup,
                               const OdometryOptions& odometry, const LengthStartOptions& options) {
    if (!moves(tracks, options))
        return {
            "a known length needs a camera that moves, to show how the ground lies; for one that stands still, mark "
            "landmarks"};
    const KnownLength& known = *marks.known_length;
    const double ground = marks.surface->under({0, kAboveAll, 0})->point.y;
    MarkedFrames best{"the known length does not stand or lie on ground that the camera looks down at"};
    double most = -1;
    bool shows_the_lens = false;
    const auto consider = [&](double degrees, double pitch) {
        const std::optional<MarkedFrames> tried = place(known, lens_of(degrees, tracks.centre), pitch, ground, options);
        if (!tried) return;
        const KnownWorld world{marks.surface, marks.water_level, tried->landmarks};
        const Odometry tracked =
            track_camera(tracks, world, tried->lens, tried->poses, std::max(known.frame - options.frames_tried / 2, 0),
                         std::min(known.frame + options.frames_tried, last), odometry);
        const double score = tracked.surface_inliers / (1 + options.cost_of_climbing * climb_of(tracked.path, options));
        if (score <= most) return;
        most = score;
        best = *tried;
        shows_the_lens = turns_or_rises(tracked.path, options);
    };
    const auto try_pitches = [&](double degrees) {
        for (int step = 0; step < options.pitch_steps; ++step) consider(degrees, -options.pitch_step * step);
    };
    try_pitches(marks.vertical_degrees.value_or(options.usual_degrees));
    const bool solves_the_lens = shows_the_lens && !marks.vertical_degrees;
    if (solves_the_lens) std::ranges::for_each(options.other_degrees, try_pitches);
    if (!best.failure.empty()) return best;
    for (double step = options.pitch_step / 2; step > options.pitch_step / options.pitch_refinement; step /= 2) {
        const double pitch = best.poses.begin()->second.pitch;
        for (const double sign : {-1, 1}) consider(best.lens.vertical_degrees(), pitch + sign * step);
    }

    best.mark_error = options.click_sigma * tracks.unit;
    setup.log_focal = {std::log(lens_of(options.usual_degrees, tracks.centre).focal), options.log_focal_sigma,
                       !solves_the_lens};
    setup.pitch = {options.usual_pitch, options.pitch_sigma};
    if (level(best.landmarks.back().landmark.world) == Vec3{}) setup.yaw = {0, options.yaw_sigma};
    return best;
}

}  // namespace framewise
