#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "pipeline/api/clips.h"

namespace framewise {
namespace {

const char* units_name(api::LengthUnit units) {
    constexpr std::array kNames{"metres", "normalised", "unstated"};
    return kNames.at(static_cast<size_t>(units));
}

class Listing {
public:
    Listing(const api::ClipResults& results, double fps)
        : events_{{"file", "clip", "event", "data", "seconds", fmt::format("tick (seconds x {}, rounded)", fps)}} {
        json_["fps"] = json_number(fps);
        for (const api::Clip& clip : results.clips) add_clip(clip);
        for (const api::MotionlessClip& clip : results.motionless) add_motionless(clip);
        for (const auto& [path, name, scale] : results.avatars) {
            const std::string file = path.generic_string();
            json_["avatars"].push_back({{"file", file}, {"name", name}, {"humanScale", json_number(scale)}});
            avatars_.push_back({file, name, fixed(scale, 4)});
        }
        for (const auto& [path, name, kind, height, radius, is_body] : results.colliders) {
            const std::string file = path.generic_string();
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
        print_table(events_);
        print_table(avatars_);
        print_table(capsules_);
    }

private:
    void add_clip(const api::Clip& clip) {
        const std::string file = clip.file.generic_string();
        json_["clips"].push_back({{"file", file},
                                  {"name", clip.name},
                                  {"root", clip.root},
                                  {"seconds", json_number(clip.seconds)},
                                  {"ground", json_number(clip.ground)},
                                  {"speed", json_number(clip.speed)},
                                  {"rise", json_number(clip.rise)},
                                  {"recordedSpeed", json_number(clip.recorded_speed)},
                                  {"inPlace", clip.in_place},
                                  {"pathLength", json_number(clip.path_length)},
                                  {"turn", json_number(clip.turn)},
                                  {"apex", json_number(clip.apex)},
                                  {"footSpeed", json_number(clip.foot_speed, 3)},
                                  {"units", units_name(clip.unit)},
                                  {"notes", clip.notes},
                                  {"events", add_events(file, clip.name, clip.events)}});
        clips_.push_back({file, clip.name, clip.root, fixed(clip.seconds, 3), fixed(clip.ground, 3),
                          clip.in_place ? "in place" : fixed(clip.speed, 3), fixed(clip.recorded_speed, 3),
                          fixed(clip.rise, 3), fixed(clip.path_length, 3), fixed(clip.turn, 2), fixed(clip.apex, 3)});
        for (const std::string& note : clip.notes)
            notes_.push_back(fmt::format("note: {} [{}]: {}", file, clip.name, note));
    }

    void add_motionless(const api::MotionlessClip& clip) {
        const std::string file = clip.file.generic_string();
        const std::string note = "only its events are read: " + clip.why;
        Json entry{{"file", file}, {"name", clip.name}, {"root", nullptr}, {"seconds", json_number(clip.seconds)}};
        for (const char* key : {"ground", "speed", "rise", "recordedSpeed", "inPlace", "pathLength", "turn", "apex",
                                "footSpeed", "units"})
            entry[key] = nullptr;
        entry["notes"] = Json::array({note});
        entry["events"] = add_events(file, clip.name, clip.events);
        json_["clips"].push_back(entry);
        clips_.push_back({file, clip.name, "none", fixed(clip.seconds, 3)});
        clips_.back().resize(clips_.front().size());
        notes_.push_back(fmt::format("note: {} [{}]: {}", file, clip.name, note));
    }

    /// Adds their rows, and gives their JSON.
    Json add_events(const std::string& file, const std::string& clip, const std::vector<api::AnimationEvent>& events) {
        Json list = Json::array();
        for (const auto& [name, seconds, tick, data] : events) {
            list.push_back({{"name", name}, {"seconds", json_number(seconds)}, {"tick", tick}, {"data", data}});
            events_.push_back({file, clip, name, data, fixed(seconds, 4), std::to_string(tick)});
        }
        return list;
    }

    Json json_{{"clips", Json::array()}, {"avatars", Json::array()}, {"capsules", Json::array()}};
    Rows clips_{{"file", "clip", "root", "seconds", "ground", "speed", "recorded", "rise", "path", "turn", "apex"}};
    Rows events_;
    Rows avatars_{{"file", "avatar", "human scale"}};
    Rows capsules_{{"file", "collider", "kind", "height", "radius", "the body's"}};
    std::vector<std::string> notes_;
};

}  // namespace

void clips_command(const ClipsArguments& arguments, bool json, Diagnostics& diagnostics) {
    const api::ClipResults results = api::measure_clips({arguments.paths.begin(), arguments.paths.end()},
                                                        {.root = arguments.root,
                                                         .scale = arguments.scale,
                                                         .up = arguments.up,
                                                         .work = work_at_the_terminal(arguments.jobs),
                                                         .fps = arguments.fps});
    diagnostics.add(results.diagnostics());
    Listing(results, arguments.fps).print(json);
}

}  // namespace framewise
