#pragma once

#include <vector>

#include "extract/clip/clip_file.h"
#include "pipeline/batch/tasks.h"

namespace framewise {

struct ClipJob {
    Path file;
    ClipOptions options;
    bool is_named = true;  ///< One that was only found in a folder is passed over if it is sound and holds no clip.
};

struct ReadClipFile {
    ClipJob job;
    ClipFile contents;
};

/// Adds the file, or every file under the folder that may hold a clip, an avatar or a collider.
void find_clip_jobs(const Path& path, const ClipOptions& options, std::vector<ClipJob>& jobs, Diagnostics& diagnostics,
                    const Path& except = {});

[[nodiscard]] Task clip_task(const ClipJob& job);

/// A file that cannot be read gives an error, and no result.
[[nodiscard]] std::vector<ReadClipFile> read_clips(const std::vector<ClipJob>& jobs, const Batch& batch,
                                                   std::vector<TypedError>& errors);
[[nodiscard]] std::vector<ReadClipFile> read_clips(const std::vector<ClipJob>& jobs, const Batch& batch,
                                                   Diagnostics& diagnostics);
/// The same for files and folders.
[[nodiscard]] std::vector<ReadClipFile> read_clips(const std::vector<Path>& paths, const ClipOptions& options,
                                                   const Batch& batch, Diagnostics& diagnostics);

}  // namespace framewise
