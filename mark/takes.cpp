#include "mark/takes.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/text.h"
#include "locomotion/profile/profile_file.h"
#include "mark/spec_document.h"
#include "mark/spec_files.h"
#include "measure/motion/actions.h"
#include "pipeline/batch/assimp_guard.h"
#include "pipeline/recording/recording.h"

namespace framewise {
namespace {

std::string stamp_of(const Path& file) {
    return std::filesystem::exists(file) ? sha256_of_file(file) : "";
}

/// Each spec among the files, by the video that it names.
std::multimap<std::string, Path> specs_by_video(const std::vector<Path>& files) {
    std::multimap<std::string, Path> specs;
    for (const Path& file : files) {
        Diagnostics().attempt([&] {
            if (const auto video = JsonView::read(file).find("video"))
                specs.emplace(relative_text(video->path(), "."), file);
        });
    }
    return specs;
}

/// Named as the video, unless that is another video's spec already.
Path spec_file_for(const Path& video, const std::set<Path>& taken) {
    const Path plain = Path(video).replace_extension(".json").lexically_normal();
    return taken.contains(plain) ? Path(video.generic_string() + ".json") : plain;
}

/// The actions and the body types that its profile offers.
Json choices_of(const SpecLayers& layers) {
    // A spec whose profile is at fault still opens, with no choices. Measuring it gives the reason.
    Profile profile;
    Diagnostics().attempt([&] { profile = *layers.profile(); });
    std::vector<std::string> bodies;
    std::ranges::transform(profile.bodies, std::back_inserter(bodies), &BodyType::name);
    return {{"actions",
             {{"motion", names_of(filmed_actions(profile, false))},
              {"meter", names_of(filmed_actions(profile, true))},
              {"timedRun", names_of(timed_actions(profile))}}},
            {"bodies", bodies}};
}

/// The files that could be a scene, in the spec's folder and the one above it.
std::vector<std::string> scenes_near(const Path& spec) {
    std::vector<std::string> scenes;
    const Path folder = spec.parent_path() / ".";
    for (const Path& place : {folder, folder / ".."}) {
        std::error_code unreadable;
        for (const auto& entry : std::filesystem::directory_iterator(place, unreadable)) {
            if (has_word(extension_of(entry.path()), {"obj", "gltf", "glb", "fbx", "dae"}))
                scenes.push_back(relative_text(entry.path(), folder));
        }
    }
    std::ranges::sort(scenes);
    return scenes;
}

}  // namespace

Takes::Takes(const Path& path, const std::string& preset, const std::string& profile)
    : folder_((is_a_folder(path) ? path : path.parent_path() / ".").lexically_normal()), profile_name_(profile) {
    if (!profile.empty()) profile_ = std::make_shared<const Profile>(load_profile(profile, {}));
    std::vector<Path> nearby;
    if (is_a_folder(path)) {
        nearby = find_files(path, {".json"});
    } else {
        require_file(path);
        for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
            if (extension_of(entry.path()) == ".json") nearby.push_back(entry.path().lexically_normal());
        }
        std::ranges::sort(nearby);
    }
    preset_file_ = preset.empty() || is_a_built_in_preset(preset) ? folder_ / "preset.json" : Path(preset);
    if (is_a_built_in_preset(preset)) built_in_ = preset;
    if (std::filesystem::exists(preset_file_)) static_cast<void>(Preset(preset_file_.generic_string(), {}, profile_));
    if (extension_of(path) == ".json" && !is_a_folder(path)) {
        takes_ = {{JsonView::read(path).at("video").path(), path}};
        return;
    }
    const std::multimap<std::string, Path> specs = specs_by_video(nearby);
    std::set<Path> taken{preset_file_.lexically_normal()};
    for (const auto& [video, spec] : specs) taken.insert(spec);
    for (const Path& video : find_videos(path)) {
        const auto [first, last] = specs.equal_range(relative_text(video, "."));
        for (auto spec = first; spec != last; ++spec) takes_.push_back({video, spec->second});
        if (first == last) takes_.push_back({video, *taken.insert(spec_file_for(video, taken)).first});
    }
}

Json Takes::new_spec(size_t take) const {
    const auto& [video, file] = takes_.at(take);
    Json spec{{"video", relative_text(video, file.parent_path())}};
    if (!built_in_.empty()) spec["extends"] = built_in_;
    if (std::filesystem::exists(preset_file_)) spec["extends"] = relative_text(preset_file_, file.parent_path());
    // So that `measure` needs no flag to give what the page showed.
    if (profile_)
        spec["profile"] =
            extension_of(profile_name_) == ".json" ? relative_text(profile_name_, file.parent_path()) : profile_name_;
    return spec;
}

std::optional<RecordingJob> Takes::stored_job(size_t take) const {
    const auto& [video, file] = takes_.at(take);
    const std::optional<JsonView> own = stored(file);
    if (own && own->find("video")) return RecordingJob{.video = video, .json = own, .profile = profile_};
    // One with no video is a take's own part of a preset.
    Json spec = new_spec(take);
    if (own && own->is_object()) spec.update(own->raw());
    return own || spec.contains("extends") ? std::optional(job_with(take, spec)) : std::nullopt;
}

RecordingJob Takes::job_with(size_t take, const Json& spec) const {
    return {.video = takes_.at(take).video,
            .json = JsonView::parse(json_text(spec), takes_.at(take).spec),
            .profile = profile_};
}

Json Takes::open(size_t take, Box picture) const {
    const std::string stamp = stamp_of(takes_.at(take).spec);
    const std::optional<RecordingJob> job = stored_job(take);
    // This throws for some other JSON of that name, which is not ours to replace.
    const SpecLayers layers = (job ? *job : job_with(take, new_spec(take))).layers();
    Json about = choices_of(layers);
    about.update({{"spec", job ? editable(*job->json, picture) : new_spec(take)},
                  {"stamp", stamp},
                  {"scenes", scenes_near(takes_.at(take).spec)}});
    return about;
}

Json Takes::inspect(size_t take, const Json& spec, Box picture) const {
    Json about{{"inherited", Json::object()}, {"nodes", Json::array()}, {"problem", ""}};
    Diagnostics diagnostics;
    diagnostics.attempt([&] {
        const SpecLayers layers = job_with(take, spec).layers();
        about["inherited"] = inherited(layers, takes_.at(take).video, picture);
        const std::optional<JsonView> file = layers.find("scene");
        const Scene scene = file ? read_guarded_scene(file->path()) : Scene{};
        for (const auto& [name, place] : scene.places) {
            if (scene.places.count(name) == 1)
                about["nodes"].push_back(
                    {{"name", name},
                     {"world", {json_number(place.x, 4), json_number(place.y, 4), json_number(place.z, 4)}}});
        }
    });
    if (!diagnostics.errors.empty()) about["problem"] = diagnostics.errors.front().text();
    return about;
}

Json Takes::save(size_t take, const Json& spec, const std::optional<std::string>& stamp, Box picture) {
    const Path& file = takes_.at(take).spec;
    if (stamp && stamp != stamp_of(file))
        throw Error(file.generic_string(), "it was changed elsewhere since it was opened here, so it is not replaced");
    const RecordingJob job = job_with(take, spec);
    static_cast<void>(job.json->at("video"));
    std::string remark = replace_spec(file, spec, picture);
    // Half-done work is saved too.
    Diagnostics diagnostics;
    diagnostics.attempt([&] { static_cast<void>(job.spec()); });
    if (!diagnostics.errors.empty()) remark += " It cannot be measured yet: " + diagnostics.errors.front().cause;
    return {{"stamp", stamp_of(file)}, {"remark", trim(remark)}};
}

}  // namespace framewise
