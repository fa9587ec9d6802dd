#include "locomotion/table/clip_doubts.h"

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

std::string leap_text(const RootTrack& track, const RootLeap& leap) {
    return fmt::format(
        "\"{}\" leaps {} within a frame, about {} s in, as at a rest pose or a cut; trim the clip to the motion",
        track.root, number_text(leap.distance, 2), number_text(leap.seconds, 2));
}

}  // namespace

std::string level_doubt(const RootTrack& track, const RootMotion& motion) {
    if (!track.level_doubt.empty()) return track.level_doubt;
    if (motion.leap) return leap_text(track, *motion.leap);
    if (motion.level_is_drift) {
        return fmt::format(
            "\"{}\" ends only {} from its start, which is the drift of a clip made in place, and no speed", track.root,
            number_text(motion.ground, 2));
    }
    if (!motion.is_winding) return "";
    return fmt::format(
        "its path bends or doubles back: it is {} long between ends {} apart, so the speed between them is too low",
        number_text(motion.path_length.value_or(0), 2), number_text(motion.ground, 2));
}

std::string rise_doubt(const RootTrack& track, const RootMotion& motion, bool at_apex) {
    if (!track.rise_doubt.empty()) return track.rise_doubt;
    if (motion.leap) return leap_text(track, *motion.leap);
    if (at_apex || !motion.rise_is_drift) return "";
    return fmt::format("\"{}\" ends only {} above its start, which is a change of pose, and no climb", track.root,
                       number_text(motion.rise, 2));
}

}  // namespace framewise
