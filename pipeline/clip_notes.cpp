#include "pipeline/clip_notes.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/text.h"
#include "locomotion/table/clip_doubts.h"

namespace framewise {
namespace {

/// The average speed that Unity stores in a clip is within this share of the speed between its ends,
constexpr double kRecordedAgreement = 0.01;
/// and this many units a second, so that two speeds near zero agree.
constexpr double kRecordedRounding = 0.005;

}  // namespace

std::vector<std::string> clip_notes(const RootTrack& track, const RootMotion& motion) {
    std::vector<std::string> notes = track.notes;
    // A slight rise goes without saying in a clip that is mostly level.
    for (const std::string& doubt :
         {level_doubt(track, motion), rise_doubt(track, motion, motion.rise < motion.ground)}) {
        if (!doubt.empty() && std::ranges::count(notes, doubt) == 0) notes.push_back(doubt);
    }
    if (track.units == ClipUnits::Normalised)
        notes.emplace_back("in Unity's normalised units: for metres, give the human scale as --scale");
    if (track.units == ClipUnits::Unstated)
        notes.emplace_back("a BVH names no unit: for metres, give --scale (0.01 for centimetres)");
    if (track.units == ClipUnits::Metres && has_suspect_size(track)) {
        notes.push_back(fmt::format("the skeleton is {} m across, so the file's unit may be wrong: see --scale",
                                    number_text(*track.skeleton_size, 2)));
    }
    if (motion.in_place) {
        notes.push_back("in place, so it has no root speed" +
                        (motion.foot_speed ? fmt::format("; its planted feet suggest about {} a second",
                                                         number_text(*motion.foot_speed, 2))
                                           : ""));
    }
    constexpr double kSameMoment = 1e-3;  // Seconds.
    for (const ClipEvent& event : track.events) {
        if (event.seconds < -kSameMoment || event.seconds > track.seconds + kSameMoment)
            notes.push_back(
                fmt::format("its event \"{}\", at {} s, lies outside it", event.name, number_text(event.seconds, 3)));
    }
    if (track.recorded_speed &&
        std::abs(*track.recorded_speed - motion.speed) > kRecordedAgreement * motion.speed + kRecordedRounding) {
        notes.emplace_back("the speed that Unity recorded differs from that between the ends by more than 1%");
    }
    return notes;
}

}  // namespace framewise
