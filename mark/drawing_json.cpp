#include "mark/drawing_json.h"

#include <set>

#include <nlohmann/json.hpp>

#include "measure/motion/path_figures.h"

namespace framewise {
namespace {

Json by_frame(const Footage& footage, const std::function<Json(size_t)>& at) {
    Json list = Json::array();
    for (int frame = 0; frame < footage.frames(); ++frame)
        list.push_back(frame >= footage.decoded.start && frame < footage.decoded.end ? at(static_cast<size_t>(frame))
                                                                                     : Json());
    return list;
}

Json pixel_json(std::optional<Pixel> pixel) {
    return pixel ? Json{json_number(pixel->x, 1), json_number(pixel->y, 1)} : Json();
}

void add_signal(Json& drawing, const Footage& footage, const std::string& name, const std::string& of,
                const std::function<std::optional<double>(size_t)>& at) {
    drawing["signals"].push_back(
        {{"name", name}, {"of", of}, {"values", by_frame(footage, [&](size_t i) { return json_number(at(i), 3); })}});
}

void add_movement(const Recording& recording, Json& drawing) {
    const Footage& footage = recording.footage;
    const Movement& movement = recording.movement;
    if (!movement.meter.frames.empty())
        add_signal(drawing, footage, "meter", "", [&](size_t i) { return movement.meter.frames[i].fill; });
    const auto& placed = movement.body.frames;
    if (placed.empty()) return;
    const std::vector<Sample> speeds =
        speeds_of(movement.body.path(footage.frame_seconds, 0, footage.frames()), Direction::Level, 0.1);
    add_signal(drawing, footage, "height", "",
               [&](size_t i) { return placed[i] ? std::optional(placed[i]->feet.y) : std::nullopt; });
    add_signal(drawing, footage, "level speed", "", [&](size_t i) {
        const std::vector<Sample> here = between(speeds, footage.frame_seconds[i], footage.frame_seconds[i]);
        return here.empty() ? std::nullopt : std::optional(here.front().value);
    });
    const CameraPath& camera = movement.camera->path;
    const auto seen = [&](size_t i, Vec3 place) {
        return pixel_json(camera.poses[i] ? camera.lens.project(*camera.poses[i], place) : std::nullopt);
    };
    drawing["tracks"].push_back({{"role", "feet"}, {"pixels", by_frame(footage, [&](size_t i) {
                                                        return placed[i] ? seen(i, placed[i]->feet) : Json();
                                                    })}});
    std::set<std::string> drawn;
    for (const LandmarkFit& fit : movement.camera->landmarks) {
        if (drawn.insert(fit.landmark.name).second)
            drawing["landmarks"].push_back({{"name", fit.landmark.name}, {"pixels", by_frame(footage, [&](size_t i) {
                                                                              return seen(i, fit.landmark.world);
                                                                          })}});
    }
}

}  // namespace

Json drawing_json(const Recording& recording) {
    const Footage& footage = recording.footage;
    Json drawing{{"signals", Json::array()}, {"tracks", Json::array()}, {"landmarks", Json::array()}};
    for (const ActorHitlag& actor : footage.actors) {
        const std::vector<SubjectChange>& frames = actor.series.frames;
        add_signal(drawing, footage, actor.role + " is held", actor.role == "subject" ? "hitlag" : "victimHitlag",
                   [&](size_t i) { return actor.signals[i].held; });
        drawing["tracks"].push_back({{"role", actor.role},
                                     {"size", {actor.series.mark.box.width, actor.series.mark.box.height}},
                                     {"pixels", by_frame(footage, [&](size_t i) {
                                          return pixel_json(Pixel{frames[i].centre_x, frames[i].centre_y});
                                      })}});
    }
    for (const Cue& cue : footage.cues)
        add_signal(drawing, footage, cue.name(), cue.name(), [&](size_t i) { return cue.series.frames[i].level; });
    add_movement(recording, drawing);
    return drawing;
}

}  // namespace framewise
