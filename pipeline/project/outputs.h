#pragma once

#include "pipeline/project/run.h"

namespace framewise {

/// Writes the out folder, and gives its files. Throws an `Error`.
[[nodiscard]] std::vector<Path> write_outputs(const Project& project, const RunResult& result,
                                              const RunOptions& options, const ProjectInputs& inputs,
                                              ResultCache& cache);

/// Throws an `Error` if writing there would replace the project or one of its sheets.
void require_no_input(const Path& file, const Project& project);

}  // namespace framewise
