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
    explicit Listing(const api::ClipResults& results) {
        for (const api::Clip& clip : results.clips) add_clip(clip);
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
                                  {"notes", clip.notes}});
        clips_.push_back({file, clip.name, clip.root, fixed(clip.seconds, 3), fixed(clip.ground, 3),
                          clip.in_place ? "in place" : fixed(clip.speed, 3), fixed(clip.recorded_speed, 3),
                          fixed(clip.rise, 3), fixed(clip.path_length, 3), fixed(clip.turn, 2), fixed(clip.apex, 3)});
        for (const std::string& note : clip.notes)
            notes_.push_back(fmt::format("note: {} [{}]: {}", file, clip.name, note));
    }

    Json json_{{"clips", Json::array()}, {"avatars", Json::array()}, {"capsules", Json::array()}};
    Rows clips_{{"file", "clip", "root", "seconds", "ground", "speed", "recorded", "rise", "path", "turn", "apex"}};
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
                                                         .work = work_at_the_terminal(arguments.jobs)});
    diagnostics.add(results.diagnostics());
    Listing(results).print(json);
}

}  // namespace framewise
