#include "pipeline/bare_motion.h"

#include <nlohmann/json.hpp>

namespace framewise {
namespace {

FoundRecordings job_with(const Path& video, Json spec, const char* read) {
    require_file(video);
    spec["measure"] = Json::array({{{"read", read}}});
    return {{{.video = video, .json = JsonView::parse(json_text(spec), video)}}};
}

}  // namespace

FoundRecordings bare_motion_job(const Path& video, const BareMotion& motion) {
    Json spec = Json::object();
    if (!motion.preset.empty()) {
        // A spec's paths start from its own folder, which here is the video's.
        const Path file = read_preset(motion.preset, {}).file();
        spec["extends"] = exists(file) ? absolute(file).generic_string() : motion.preset;
    }
    if (motion.body_height) spec["bodyHeight"] = *motion.body_height;
    if (motion.vertical_degrees) spec["verticalFov"] = *motion.vertical_degrees;
    if (const std::optional<Mark>& mark = motion.subject)
        spec["subject"] = {{"frame", mark->frame},
                           {"box", {mark->box.x, mark->box.y, mark->box.width, mark->box.height}}};
    if (motion.feet) spec["subject"]["feet"] = {motion.feet->x, motion.feet->y};
    FoundRecordings found = job_with(video, spec, "stretches");
    const SpecLayers layers = found.jobs.front().layers();
    if (!layers.find("bodyHeight") && !layers.find("knownLength") && !layers.find("landmarks"))
        throw Error(video.generic_string(), "nothing gives it a scale; give the body's --height in metres");
    return found;
}

FoundRecordings bare_lens_job(const Path& video, const Path& preset) {
    if (!preset.empty() && (extension_of(preset) != ".json" || is_same_file(preset, video)))
        throw Error(preset.generic_string(), "--out writes a preset, which is a .json file");
    if (!preset.empty() && exists(preset)) static_cast<void>(Preset(preset.generic_string()));
    return job_with(video, Json::object(), "lens");
}

void keep_lens(const Path& preset, double vertical_degrees) {
    Json json = exists(preset) ? JsonView::read(preset).raw() : Json{{"format", 1}};
    json["verticalFov"] = vertical_degrees;
    write_atomically(preset, json_text(json));
}

}  // namespace framewise
