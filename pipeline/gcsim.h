#pragma once

#include "pipeline/recording/jobs.h"
#include "reference/sheets/count_sheet.h"

namespace framewise {

/// Writes one character's counts as the Go declarations that gcsim keeps them in. What is left out or lacking is a
/// warning. `jobs` are those of the counts' takes. Throws an `Error` if there is nothing to write, or the file is not
/// one of ours.
void write_gcsim_file(const Path& file, const CountSheet& counts, const std::vector<RecordingJob>& jobs,
                      Diagnostics& diagnostics);

}  // namespace framewise
