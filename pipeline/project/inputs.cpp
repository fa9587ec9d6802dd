#include "pipeline/project/inputs.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "core/uri.h"
#include "locomotion/table/table_file.h"

namespace framewise {
namespace {

std::optional<Preset> preset_of(const RecordingInput& input, const Project& project) {
    return input.preset.empty()
               ? std::nullopt
               : std::optional{Preset(input.preset, project.file, std::make_shared<const Profile>(project.profile))};
}

/// "clips:0:exports/a%20b.fbx".
std::string job_name(std::string_view list, size_t entry, const Path& file, const Project& project) {
    std::string name = fmt::format("{}:{}:", list, entry);
    for (const char c : relative_text(file, project.folder())) {
        const bool is_plain = is_identifier(std::string{'a', c}) || c == '/' || c == '.' || c == '-';
        name += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return name;
}

/// Of two entries that hold one file, the greater decides how it is read: one with options of its own, and then the one
/// that lies deeper, as a file does in its folder.
size_t precedence_of(const ClipInput& input) {
    const bool has_options = input.options.scale || !input.options.root.empty() || !input.options.up.empty();
    return has_options ? (std::filesystem::current_path() / input.path / "").lexically_normal().generic_string().size()
                       : 0;
}

void find_project_clips(const Project& project, const Path& out, ProjectInputs& inputs, Diagnostics& diagnostics) {
    std::map<std::string, std::pair<ClipJob, size_t>> by_path;
    for (size_t entry = 0; entry < project.clips.size(); ++entry) {
        const auto& [path, options] = project.clips[entry];
        const size_t precedence = precedence_of(project.clips[entry]);
        std::vector<ClipJob> found;
        find_clip_jobs(path, options, found, diagnostics, out);
        for (const ClipJob& job : found) {
            const std::string name = relative_text(job.file, project.folder());
            if (name == kLockFileName || name == kCombatLockFileName || name == kHistoryFileName) continue;
            const auto [known, is_new] = by_path.try_emplace(name, job, entry);
            if (!is_new && precedence > 0 && precedence >= precedence_of(project.clips[known->second.second]))
                known->second = {job, entry};
        }
    }
    for (const auto& [name, found] : by_path) {
        inputs.clips.push_back(found.first);
        inputs.clip_entries.push_back(found.second);
    }
}

/// Each is a course in the lock, and a lock with too many could not be read back.
void require_few_courses(const Project& project, const std::vector<RecordingJob>& recordings) {
    size_t courses = 0;
    for (const RecordingJob& job : recordings) {
        // Measuring it will say what is wrong with a spec.
        Diagnostics().attempt([&] {
            for (const JsonView& read : job.layers().items("measure"))
                courses += size_t{same_ignoring_case(trim(read.text_or("read", "")), "timedRun")};
        });
    }
    if (courses > kMostCourses)
        throw Error(
            project.file.generic_string(),
            fmt::format("its recordings have {} timed runs, more than a table's limit of 1,000 courses", courses));
}

}  // namespace

ProjectInputs find_inputs(const Project& project, const Path& out, Diagnostics& diagnostics) {
    ProjectInputs inputs;
    find_project_clips(project, out, inputs, diagnostics);
    JobList list;
    for (size_t entry = 0; entry < project.recordings.size(); ++entry) {
        const RecordingInput& input = project.recordings[entry];
        diagnostics.attempt([&] {
            const size_t errors = diagnostics.errors.size();
            if (list.add(input.path, preset_of(input, project), diagnostics, out) == 0 &&
                errors == diagnostics.errors.size())
                diagnostics.warnings.push_back(
                    {input.path.generic_string(),
                     "there is no spec here: a recording needs a JSON file with a \"video\" key"});
        });
        inputs.recording_entries.resize(list.jobs.size(), entry);
    }
    inputs.recordings = std::move(list.jobs);
    const auto profile = std::make_shared<const Profile>(project.profile);
    for (RecordingJob& job : inputs.recordings) job.profile = profile;
    require_few_courses(project, inputs.recordings);
    return inputs;
}

RecordingExtras report_pictures(size_t /*place*/) {
    return {.has_report_pictures = true};
}

Path cache_folder(const Path& out) {
    return out / "cache";
}

std::vector<std::string> jobs_left(const Project& project, const Path& out, Diagnostics& diagnostics) {
    const ProjectInputs inputs = find_inputs(project, out, diagnostics);
    ResultCache cache(cache_folder(out), true);
    std::vector<std::string> names;
    std::set<std::string> keys;  // Two copies of one input are one job.
    const auto is_left = [&](const Task& task) {
        const std::string key = key_of(task, cache);
        return key.empty() || (keys.insert(key).second && !cache.result(key));
    };
    for (size_t i = 0; i < inputs.recordings.size(); ++i) {
        if (is_left(recording_task(inputs.recordings[i], {})))
            names.push_back(job_name("recordings", inputs.recording_entries[i], inputs.recordings[i].name(), project));
    }
    for (size_t i = 0; i < inputs.clips.size(); ++i) {
        if (is_left(clip_task(inputs.clips[i])))
            names.push_back(job_name("clips", inputs.clip_entries[i], inputs.clips[i].file, project));
    }
    cache.remember_hashes();
    return names;
}

void run_job(const Project& project, const std::string& name, const Path& out, Diagnostics& diagnostics) {
    const std::vector<std::string> parts = split(name, ":");
    const bool is_a_clip = parts.size() == 3 && parts[0] == "clips";
    const double entry = parts.size() == 3 ? parse_number(parts[1]).value_or(-1) : -1;
    const bool is_listed =
        entry >= 0 && entry < static_cast<double>(is_a_clip ? project.clips.size() : project.recordings.size());
    if (!is_listed || (!is_a_clip && parts[0] != "recordings"))
        throw Error("--job", "this project has no job \"" + name + "\"; --list-jobs names them");
    const Path file = (project.folder() / percent_decoded(parts[2])).lexically_normal();
    const ClipJob clip{file, is_a_clip ? project.clips[static_cast<size_t>(entry)].options : ClipOptions{}};
    JobList list;
    if (!is_a_clip) list.add(file, preset_of(project.recordings[static_cast<size_t>(entry)], project), diagnostics);
    if (!is_a_clip && list.jobs.empty()) return;
    if (!is_a_clip) list.jobs.front().profile = std::make_shared<const Profile>(project.profile);
    ResultCache cache(cache_folder(out), true);
    run_tasks({is_a_clip ? clip_task(clip) : recording_task(list.jobs.front(), report_pictures(0))}, {.cache = &cache},
              "", [&](size_t, const Product& product) { diagnostics.add({product.errors, {}, {}}); });
    if (cache.trouble) diagnostics.errors.push_back(*cache.trouble);
}

}  // namespace framewise
