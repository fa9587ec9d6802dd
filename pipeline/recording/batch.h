// Many recordings, where one bad file costs itself and not the rest, and whose counts are pooled into a sheet.
#pragma once

#include "pipeline/batch/tasks.h"
#include "pipeline/recording/jobs.h"
#include "reference/sheets/count_sheet.h"

namespace framewise {

/// Says what is wanted of the job at each place in a batch, besides its summary.
using ExtrasOf = std::function<RecordingExtras(size_t)>;

[[nodiscard]] Task recording_task(const RecordingJob& job, const RecordingExtras& extras);

void add_to_take(const RecordingSummary& summary, Take& take);

/// Measures them all, and hands each to `use` in order, with its place among the jobs, which is also its take in the
/// sheet. Trials that need recording again become warnings, and counts that have no number failures. The sheet's labels
/// are relative to `folder`. `use` may throw an `Error`.
[[nodiscard]] CountSheet measure_jobs(
    const std::vector<RecordingJob>& jobs, const Path& folder, const Batch& batch, Diagnostics& diagnostics,
    const ExtrasOf& extras = {}, const std::function<void(const RecordingSummary&, const Bundle&, size_t)>& use = {});

}  // namespace framewise
