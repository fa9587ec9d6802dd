#include "extract/camera/length_start.h"

#include <algorithm>

namespace framewise {
namespace {

constexpr double kUsualDegrees = 58;
constexpr double kLogFocalDoubt = 0.25;  // From 37 to 85 degrees, 19 times in 20.
constexpr double kUsualPitch = -0.25;
constexpr double kPitchDoubt = 0.15;
constexpr double kClick = 2.5;  // Pixels of a 720-line picture: a head or a foot is less sharp than a corner.
constexpr int kFramesTried = 240;
constexpr double kPitchStep = 0.06;
constexpr double kCostOfClimbing = 10;

/// With its pitch wrong, a camera that follows a body over flat ground seems to rise or sink as it goes.
double climb_of(const CameraPath& path) {
    const auto has_pose = [](const std::optional<Pose>& pose) { return pose.has_value(); };
    const Vec3 travel = (*std::find_if(path.poses.rbegin(), path.poses.rend(), has_pose))->position -
                        (*std::ranges::find_if(path.poses, has_pose))->position;
    return std::abs(travel.y) / std::max(length(travel), 3.0);
}

/// Gliding over flat ground without doing either, a long lens looks the same as a short one.
bool turns_or_rises(const CameraPath& path) {
    constexpr double kTurn = 0.12;  // Radians.
    constexpr double kRise = 0.5;   // Metres.
    const Pose first =
        **std::ranges::find_if(path.poses, [](const std::optional<Pose>& pose) { return pose.has_value(); });
    return std::ranges::any_of(path.poses, [&](const std::optional<Pose>& pose) {
        return pose &&
               (std::abs(pose->yaw - first.yaw) > kTurn ||
                pose->position.y - first.position.y > kRise + length(level(pose->position - first.position)) / 10);
    });
}

bool moves(const Tracks& tracks) {
    constexpr double kMoved = 15;  // Pixels of a 720-line picture.
    const auto has_moved = [&](const Track& track) {
        return std::ranges::any_of(track.places, [&](const auto& place) {
            return distance({place[0], place[1]}, track.at(track.first)) > kMoved * tracks.unit;
        });
    };
    return static_cast<size_t>(std::ranges::count_if(tracks.all, has_moved)) * 5 > tracks.all.size();
}

/// The camera that sees the length so, with the length's lower or first end at the origin of the ground.
std::optional<MarkedFrames> place(const KnownLength& known, const Lens& lens, double pitch, double ground) {
    const bool is_upright = std::abs(known.a.y - known.b.y) > std::abs(known.a.x - known.b.x);
    const auto [foot, head] = known.a.y > known.b.y ? std::pair{known.a, known.b} : std::pair{known.b, known.a};
    Pose pose{{}, 0, pitch};
    const Vec3 low = lens.ray(pose, foot);
    const Vec3 high = lens.ray(pose, head);
    if (low.y > -0.01 || (!is_upright && high.y > -0.01)) return std::nullopt;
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

MarkedFrames start_from_length(const Tracks& tracks, const WorldMarks& marks, int last, Adjustment& settings) {
    if (!moves(tracks))
        return {
            "a known length needs a camera that moves, to show how the ground lies; for one that stands still, mark "
            "landmarks"};
    const KnownLength& known = *marks.known_length;
    const double ground = marks.surface->under({0, 1e6, 0})->point.y;
    MarkedFrames best{"the known length does not stand or lie on ground that the camera looks down at"};
    double most = -1;
    bool shows_the_lens = false;
    const auto consider = [&](double degrees, double pitch) {
        const std::optional<MarkedFrames> tried = place(known, lens_of(degrees, tracks.centre), pitch, ground);
        if (!tried) return;
        const KnownWorld world{marks.surface, marks.water_level, tried->landmarks};
        const Odometry carried =
            carry_camera(tracks, world, tried->lens, tried->poses, std::max(known.frame - kFramesTried / 2, 0),
                         std::min(known.frame + kFramesTried, last));
        const double merit = carried.on_the_surface / (1 + kCostOfClimbing * climb_of(carried.path));
        if (merit <= most) return;
        most = merit;
        best = *tried;
        shows_the_lens = turns_or_rises(carried.path);
    };
    const auto try_pitches = [&](double degrees) {
        for (int step = 0; step < 12; ++step) consider(degrees, -kPitchStep * step);
    };
    try_pitches(marks.vertical_degrees.value_or(kUsualDegrees));
    const bool solves_the_lens = shows_the_lens && !marks.vertical_degrees;
    if (solves_the_lens) std::ranges::for_each(std::array{45.0, 72.0}, try_pitches);
    if (!best.failure.empty()) return best;
    for (double step = kPitchStep / 2; step > kPitchStep / 10; step /= 2) {
        const double pitch = best.poses.begin()->second.pitch;
        for (const double sign : {-1, 1}) consider(best.lens.vertical_degrees(), pitch + sign * step);
    }

    best.mark_error = kClick * tracks.unit;
    settings.log_focal = {std::log(lens_of(kUsualDegrees, tracks.centre).focal), kLogFocalDoubt, !solves_the_lens};
    settings.pitch = {kUsualPitch, kPitchDoubt};
    // An upright length leaves the world free to turn about it.
    if (level(best.landmarks.back().landmark.world) == Vec3{}) settings.yaw = {0, 0.001};
    return best;
}

}  // namespace framewise
