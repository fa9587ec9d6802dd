#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "core/text.h"
#include "locomotion/table/clip_doubts.h"
#include "measure/clip/root_motion.h"
#include "pipeline/clips.h"

namespace framewise {
namespace {

const char* units_name(ClipUnits units) {
    constexpr std::array kNames{"metres", "normalised", "unstated"};
    return kNames.at(static_cast<size_t>(units));
}

std::vector<std::string> notes_on(const RootTrack& track, const RootMotion& motion) {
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
    constexpr double kRecordedAgreement = 0.01;
    if (track.recorded_speed &&
        std::abs(*track.recorded_speed - motion.speed) > kRecordedAgreement * motion.speed + 0.005) {
        notes.emplace_back("the speed that Unity recorded differs from that between the ends by more than 1%");
    }
    return notes;
}

class Listing {
public:
    void add(const ReadClipFile& read) {
        const std::string file = read.job.file.generic_string();
        for (const RootTrack& track : read.contents.clips) add_clip(file, track);
        for (const auto& [name, scale] : read.contents.avatars) {
            json_["avatars"].push_back({{"file", file}, {"name", name}, {"humanScale", json_number(scale)}});
            avatars_.push_back({file, name, fixed(scale, 4)});
        }
        for (const auto& [name, kind, height, radius, is_body] : read.contents.capsules) {
            json_["capsules"].push_back({{"file", file},
                                         {"name", name},
                                         {"kind", kind},
                                         {"height", json_number(height)},
                                         {"radius", json_number(radius)},
                                         {"isBody", is_body}});
            capsules_.push_back({file, name, kind, fixed(height, 3), fixed(radius, 3), is_body ? "yes" : "no"});
        }
    }

    void print(bool json) const {
        if (json) return print_json(json_);
        print_table(clips_);
        for (const std::string& note : notes_) print_line(note);
        print_table(avatars_);
        print_table(capsules_);
    }

    [[nodiscard]] bool empty() const { return clips_.size() + avatars_.size() + capsules_.size() == 3; }

private:
    void add_clip(const std::string& file, const RootTrack& track) {
        const RootMotion motion = measure_root_motion(track);
        const std::vector<std::string> notes = notes_on(track, motion);
        json_["clips"].push_back({{"file", file},
                                  {"name", track.name},
                                  {"root", track.root},
                                  {"seconds", json_number(track.seconds)},
                                  {"ground", json_number(motion.ground)},
                                  {"speed", json_number(motion.speed)},
                                  {"rise", json_number(motion.rise)},
                                  {"recordedSpeed", json_number(track.recorded_speed)},
                                  {"inPlace", motion.in_place},
                                  {"pathLength", json_number(motion.path_length)},
                                  {"turn", json_number(motion.turn)},
                                  {"apex", json_number(motion.apex)},
                                  {"footSpeed", json_number(motion.foot_speed, 3)},
                                  {"units", units_name(track.units)},
                                  {"notes", notes}});
        clips_.push_back({file, track.name, track.root, fixed(track.seconds, 3), fixed(motion.ground, 3),
                          motion.in_place ? "in place" : fixed(motion.speed, 3), fixed(track.recorded_speed, 3),
                          fixed(motion.rise, 3), fixed(motion.path_length, 3), fixed(motion.turn, 2),
                          fixed(motion.apex, 3)});
        for (const std::string& note : notes)
            notes_.push_back(fmt::format("note: {} [{}]: {}", file, track.name, note));
    }

    Json json_{{"clips", Json::array()}, {"avatars", Json::array()}, {"capsules", Json::array()}};
    Rows clips_{{"file", "clip", "root", "seconds", "ground", "speed", "recorded", "rise", "path", "turn", "apex"}};
    Rows avatars_{{"file", "avatar", "human scale"}};
    Rows capsules_{{"file", "collider", "kind", "height", "radius", "the body's"}};
    std::vector<std::string> notes_;
};

}  // namespace

void clips_command(const ClipsArguments& arguments, bool json, Diagnostics& diagnostics) {
    Listing listing;
    for (const ReadClipFile& read : read_clips(arguments.paths, {arguments.root, arguments.scale, arguments.up},
                                               batch_at_the_terminal(arguments.jobs), diagnostics)) {
        listing.add(read);
        for (const std::string& why : read.contents.unusable_clips)
            diagnostics.failures.push_back({read.job.file.string(), why});
    }
    if (listing.empty() && diagnostics.errors.empty())
        diagnostics.errors.push_back({arguments.paths.front(), "there is no clip here"});
    listing.print(json);
}

}  // namespace framewise
