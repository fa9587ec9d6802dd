#pragma once

#include "pipeline/project/run.h"

namespace framewise {

/// Writes the out folder, and gives its files. Throws an `Error`.
[[nodiscard]] std::vector<Path> write_outputs(const Project& project, const RunResult& result,
                                              const RunOptions& options, const ProjectInputs& inputs,
                                              ResultCache& cache);

/// Writes the lock and the investigations, and adds them to `written`. Unless `inputs_were_read`, one that exists
/// stays.
void write_kept_files(const Project& project, const RunResult& result, bool inputs_were_read,
                      std::vector<Path>& written, Diagnostics& diagnostics);

}  // namespace framewise
