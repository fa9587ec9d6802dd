#include "pipeline/clips.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/folder_walk.h"
#include "core/text.h"
#include "pipeline/batch/assimp_guard.h"

namespace framewise {

void find_clip_jobs(const Path& path, const ClipOptions& options, std::vector<ClipJob>& jobs, Diagnostics& diagnostics,
                    const Path& except) {
    // A .meta counts frames, whose rate only its model knows.
    if (extension_of(path) == ".meta" && !is_a_folder(path))
        return jobs.push_back({Path(path).replace_extension(), options});
    if (!is_a_folder(path)) return jobs.push_back({path, options});
    diagnostics.attempt([&] {
        for (const Path& file : find_files(path, clip_extensions(), except)) jobs.push_back({file, options, false});
    });
}

Task clip_task(const ClipJob& job) {
    return {job.file,
            [&job](ResultCache& cache) {
                require_file(job.file, kMostClipBytes);
                const std::optional<Path> meta = meta_file_of(job.file);
                // A clip with no name of its own has its file's.
                return fmt::format("clip {} {} {} {} {}\n{}", cache.hash_of_scene(job.file),
                                   meta ? cache.hash_of(*meta) : "", job.options.scale.value_or(0), job.options.up,
                                   job.options.root, job.file.filename().string());
            },
            [&job] { return ClipRequest{job.file, job.options}; },
            assimp_limits({job.file, Path(job.file).replace_extension(".bin")})};
}

std::vector<ReadClipFile> read_clips(const std::vector<ClipJob>& jobs, const Batch& batch,
                                     std::vector<TypedError>& errors) {
    std::vector<Task> tasks;
    std::ranges::transform(jobs, std::back_inserter(tasks), clip_task);
    std::vector<ReadClipFile> results;
    bool has_sprites = false;
    run_tasks(tasks, batch, "Reading " + counted(jobs.size(), "clip"), [&](size_t i, const Product& product) {
        for (const Problem& problem : product.errors) errors.emplace_back(product.error_kind, problem);
        if (product.result.empty()) return;
        auto contents = unpacked<ClipFile>(product.result);
        const auto refuse = [&](const std::string& cause) {
            errors.emplace_back(ErrorKind::BadInput, jobs[i].file.generic_string(), cause);
        };
        if (contents.empty() && !jobs[i].is_named) return;
        if (contents.empty()) {
            return refuse(
                "it holds no motion data, and no Avatar or collider. Export it with its animation baked, or, for a "
                "Unity humanoid clip, as a .anim or AssetStudio's JSON");
        }
        has_sprites = has_sprites || !contents.motionless.empty();
        results.push_back({jobs[i], std::move(contents)});
    });
    // Among sprites' clips, one with no events has nothing to read, and is no fault.
    std::erase_if(results, [&](const ReadClipFile& read) {
        const ClipFile& contents = read.contents;
        const bool is_refused = contents.clips.empty() && contents.capsules.empty() && contents.motionless.empty() &&
                                !contents.unusable_clips.empty() && (!has_sprites || read.job.is_named);
        if (is_refused)
            errors.emplace_back(ErrorKind::BadInput, read.job.file.generic_string(),
                                join(contents.unusable_clips, "; "));
        return is_refused;
    });
    return results;
}

std::vector<ReadClipFile> read_clips(const std::vector<ClipJob>& jobs, const Batch& batch, Diagnostics& diagnostics) {
    std::vector<TypedError> errors;
    std::vector<ReadClipFile> results = read_clips(jobs, batch, errors);
    for (const TypedError& error : errors) diagnostics.errors.push_back(error.problem());
    return results;
}

std::vector<ReadClipFile> read_clips(const std::vector<Path>& paths, const ClipOptions& options, const Batch& batch,
                                     Diagnostics& diagnostics) {
    std::vector<ClipJob> jobs;
    for (const Path& path : paths) {
        find_clip_jobs(path, options, jobs, diagnostics);
        warn_of_broken_links(path, diagnostics);
    }
    return read_clips(jobs, batch, diagnostics);
}

}  // namespace framewise
