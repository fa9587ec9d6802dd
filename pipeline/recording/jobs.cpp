#include "pipeline/recording/jobs.h"

#include "core/typed_error.h"
#include "pipeline/recording/recording.h"

namespace framewise {
namespace {

RecordingJob job_of_spec(const Path& file) {
    if (extension_of(file) != ".json") {
        require_file(file);
        throw Error(file.generic_string(),
                    "not a spec, which is a .json file. For a video with no spec, use \"framewise hitlag\"");
    }
    RecordingJob job{{}, JsonView::read(file)};
    const std::optional<JsonView> video = job.layers().find("video");
    if (!video) job.json->fail("not a recording's spec: \"video\" is missing. For a preset, use --preset");
    job.video = video->path();
    return job;
}

}  // namespace

SpecLayers RecordingJob::layers() const {
    SpecLayers found = preset ? preset->layers_for(video) : SpecLayers{};
    if (json) found.add(*json);
    found.given_profile = profile;
    return found;
}

Spec RecordingJob::spec() const {
    return bare ? bare_spec(video, *bare) : spec_for(layers(), video, name());
}

RecordingRequest RecordingJob::request(const RecordingExtras& extras) const {
    RecordingRequest request{.video = video, .name = name(), .bare = bare, .extras = extras};
    const SpecLayers read = with_error_kind(ErrorKind::BadSpec, [&] { return layers(); });
    for (const JsonView& layer : read.views) request.layers.push_back({layer.file(), json_line(layer.raw())});
    if (profile) request.profile = *profile;
    return request;
}

size_t JobList::add(const Path& path, const std::optional<Preset>& preset, Diagnostics& diagnostics,
                    const Path& except) {
    size_t count = 0;
    const auto take = [&](RecordingJob job) {
        ++count;
        if (seen_.insert(relative_text(job.name(), ".")).second) jobs.push_back(std::move(job));
    };
    diagnostics.attempt([&] {
        if (preset) {
            for (const Path& video : find_videos(path)) take({.video = video, .preset = preset});
        } else if (!is_a_folder(path)) {
            take(job_of_spec(path));
        } else {
            for (const Path& file : find_files(path, {".json"}, except)) {
                diagnostics.attempt([&] {
                    const JsonView json = JsonView::read(file);
                    if (const auto video = json.find("video")) take({video->path(), json});
                });
            }
        }
    });
    return count;
}

}  // namespace framewise
