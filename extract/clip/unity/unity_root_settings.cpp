#include "extract/clip/unity/unity_root_settings.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace framewise {
namespace {

void mirror(RootTrack& track) {
    for (Vec3& point : track.position) point.x = -point.x;
    for (std::vector<Vec3>& foot : track.feet) {
        for (Vec3& point : foot) point.x = -point.x;
    }
    for (double& heading : track.heading) heading = -heading;
    track.notes.emplace_back("it is set to Mirror, so left and right are swapped");
}

}  // namespace

void apply_root_settings(const UnityRootSettings& settings, const ClipOptions& options, RootTrack& track) {
    if (settings.is_mirrored) mirror(track);
    const auto tell = [&](std::string& doubt, std::string_view setting, std::string_view verb) {
        const std::string text =
            fmt::format("{} is set to Bake Into Pose, so Unity does not {} the body: the figures are those of the pose",
                        setting, verb);
        if (options.root.empty()) {
            doubt = text + ". To use them all the same, name the root";
        } else {
            track.notes.push_back(text);
        }
    };
    // Any cycle bobs and sways a little, and is baked for that very reason. Metres and radians.
    constexpr double kMostBob = 0.25;
    constexpr double kMostSway = 0.1;
    const Vec3 start = track.position.front();
    const bool rises = std::abs(track.position.back().y - start.y) > kInPlaceDistance ||
                       std::ranges::any_of(track.position, [&](Vec3 point) { return point.y - start.y > kMostBob; });
    if (settings.bakes_level && length(level(track.position.back() - start)) > kInPlaceDistance)
        tell(track.level_doubt, "Position (XZ)", "move");
    if (settings.bakes_rise && rises) tell(track.rise_doubt, "Position (Y)", "lift");
    if (settings.bakes_turn && !track.heading.empty() && std::abs(track.heading.back()) > kMostSway)
        track.notes.emplace_back(
            "Rotation is set to Bake Into Pose, so Unity does not turn the body: the turn is that of the pose");
}

}  // namespace framewise
