#pragma once

#include "pipeline/clips.h"
#include "pipeline/project/project.h"
#include "pipeline/recording/batch.h"

namespace framewise {

/// Every clip and recording of a project, with the entry of its list that each came from.
struct ProjectInputs {
    std::vector<ClipJob> clips{};
    std::vector<size_t> clip_entries{};
    std::vector<RecordingJob> recordings{};
    std::vector<size_t> recording_entries{};
};

/// Nothing that `run` writes is an input.
[[nodiscard]] ProjectInputs find_inputs(const Project& project, const Path& out, Diagnostics& diagnostics);

/// What a run keeps of any recording beside its summary: the pictures for the report.
[[nodiscard]] RecordingExtras report_pictures(size_t place);

[[nodiscard]] Path cache_folder(const Path& out);

/// A name for each input that the cache in `out` lacks. It has only characters that a shell leaves alone.
[[nodiscard]] std::vector<std::string> jobs_left(const Project& project, const Path& out, Diagnostics& diagnostics);

/// Puts that one into the cache, without searching for the others. Throws an `Error` for a name that is no job's.
void run_job(const Project& project, const std::string& name, const Path& out, Diagnostics& diagnostics);

}  // namespace framewise
