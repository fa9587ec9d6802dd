#include "tests/makers/flight.h"

#include <algorithm>
#include <random>

#include "extract/camera/marked_frames.h"

namespace framewise {
namespace {

constexpr double kFps = 60;
constexpr Pixel kCentre{639.5, 359.5};

double draw(std::mt19937& random, double reach) {
    return reach * (static_cast<double>(random() % 2001) / 1000 - 1);
}

std::optional<Pixel> seen(const CameraPath& camera, size_t frame, Vec3 point) {
    const std::optional<Pixel> pixel = camera.lens.project(*camera.poses[frame], point);
    const bool is_inside =
        pixel && std::abs(pixel->x - kCentre.x) < kCentre.x && std::abs(pixel->y - kCentre.y) < kCentre.y;
    return is_inside ? pixel : std::nullopt;
}

void add_tracks(Vec3 point, Flight& flight, std::mt19937& random) {
    Track track;
    for (size_t frame = 0; frame < flight.camera.poses.size(); ++frame) {
        const std::optional<Pixel> pixel = seen(flight.camera, frame, point);
        if (!pixel && !track.places.empty()) break;
        if (!pixel) ++track.first;
        if (pixel)
            track.places.push_back(
                {static_cast<float>(pixel->x + draw(random, 0.3)), static_cast<float>(pixel->y + draw(random, 0.3))});
    }
    if (!track.places.empty()) flight.tracks.all.push_back(track);
}

}  // namespace

BodyPath path_along(const Route& route, double seconds, double noise) {
    std::mt19937 random(1);
    BodyPath path;
    for (int frame = 0; frame < seconds * kFps; ++frame)
        path.push_back(
            {frame / kFps, route(frame / kFps) + Vec3{draw(random, noise), draw(random, noise), draw(random, noise)}});
    return path;
}

std::vector<Landmark> Flight::landmarks_on(int frame) const {
    std::vector<Landmark> marks;
    for (const Vec3& point : points) {
        const std::optional<Pixel> pixel = seen(camera, static_cast<size_t>(frame), point);
        const auto is_near = [&](const Landmark& mark) { return distance(mark.pixel, *pixel) < 150; };
        if (pixel && marks.size() < 8 && std::ranges::none_of(marks, is_near))
            marks.push_back(
                {"point " + std::to_string(marks.size()), point, frame, {std::round(pixel->x), std::round(pixel->y)}});
    }
    return marks;
}

Flight follow(const Route& route, double seconds, double orbit) {
    Flight flight{{lens_of(50, kCentre), {}}, {{}, kCentre, 1, {}}, {}, {}};
    for (const auto& [time, feet] : path_along(route, seconds, 0)) {
        const double yaw = orbit * time;
        // It rises with only half of a jump.
        const Pose pose{Vec3{feet.x + 5 * std::sin(yaw), 2.6 + feet.y / 2, feet.z + 5 * std::cos(yaw)}, yaw, -0.25};
        flight.camera.poses.emplace_back(pose);
        flight.tracks.seconds.push_back(time);
        const auto at = [&, place = feet](double height) {
            return *flight.camera.lens.project(pose, place + Vec3{0, height, 0});
        };
        std::vector<Outline>& outlines = flight.view.outlines;
        const Pixel before = outlines.empty() ? at(1.2) : outlines.back().chest;
        outlines.push_back(
            {true, at(1.2), at(0.9).y, at(0.03).y, Pixel{at(1.2).x - before.x, at(1.2).y - before.y}, at(1.55).y});
        if (outlines.size() > 1) continue;
        flight.view.feet = at(0);
        flight.view.mark.box = {at(0).x - 40, at(1.6).y, 80, at(0).y - at(1.6).y};
    }
    flight.view.seconds = flight.tracks.seconds;
    flight.view.supports.resize(flight.view.seconds.size());
    std::mt19937 random(2);
    for (int i = 0; i < 700; ++i) {
        flight.points.push_back({draw(random, 20), i % 3 == 0 ? 2 + draw(random, 2) : 0, draw(random, 22) - 14});
        add_tracks(flight.points.back(), flight, random);
    }
    // The HUD.
    for (int i = 0; i < 30; ++i)
        flight.tracks.all.push_back(
            {0, std::vector(flight.view.seconds.size(), std::array{40.0F * static_cast<float>(i), 690.0F})});
    std::ranges::stable_sort(flight.tracks.all, {}, &Track::first);
    return flight;
}

}  // namespace framewise
