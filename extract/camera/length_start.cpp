#include "extract/camera/length_start.h"

#include <algorithm>

namespace framewise {
namespace {

constexpr double kUsualDegrees = 58;
constexpr double kLogFocalDoubt = 0.25;  // From 37 to 85 degrees, 19 times in 20.
constexpr double kUsualPitch = -0.25;
constexpr double kPitchDoubt = 0.15;
constexpr double kClick = 1.5;  // Pixels of a 720-line picture: the top of a head is less sharp than a corner.
constexpr int kFramesTried = 240;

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
    const KnownLength& known = *marks.known_length;
    const double ground = marks.surface->under({0, 1e6, 0})->point.y;
    MarkedFrames best{"the known length does not stand or lie on ground that the camera looks down at"};
    double least = INFINITY;
    for (const double degrees :
         marks.vertical_degrees ? std::vector{*marks.vertical_degrees} : std::vector{45.0, kUsualDegrees, 72.0}) {
        for (int step = 0; step < 12; ++step) {
            const double pitch = -0.06 * step;
            const std::optional<MarkedFrames> tried = place(known, lens_of(degrees, tracks.centre), pitch, ground);
            if (!tried) continue;
            const KnownWorld world{marks.surface, marks.water_level, tried->landmarks};
            const Odometry carried =
                carry_camera(tracks, world, tried->lens, tried->poses, std::max(known.frame - kFramesTried / 2, 0),
                             std::min(known.frame + kFramesTried, last));
            // Where the camera never moves, all fit alike, and the usual values win.
            const double cost =
                carried.misfit + 0.01 * (std::abs(pitch - kUsualPitch) + std::abs(degrees / kUsualDegrees - 1));
            if (cost < least) best = *tried;
            least = std::min(least, cost);
        }
    }
    best.mark_error = kClick * tracks.unit;
    settings.log_focal = {std::log(lens_of(kUsualDegrees, tracks.centre).focal), kLogFocalDoubt};
    settings.pitch = {kUsualPitch, kPitchDoubt};
    // An upright length leaves the world free to turn about it.
    if (best.failure.empty() && level(best.landmarks.back().landmark.world) == Vec3{}) settings.yaw = {0, 0.001};
    return best;
}

}  // namespace framewise
