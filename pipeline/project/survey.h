#pragma once

#include <nlohmann/json.hpp>

#include "core/json.h"
#include "pipeline/batch/tasks.h"

namespace framewise {

/// What a folder holds that a project could use. Paths are relative to it.
struct FolderSurvey {
    Json project;
    std::vector<std::string> found;    ///< Each a sentence.
    std::vector<std::string> missing;  ///< Likewise, with what to do about it.
};

/// A file that cannot be read is a warning. Throws an `Error` if the folder cannot be searched.
[[nodiscard]] FolderSurvey survey_folder(const Path& folder, const Batch& batch, Diagnostics& diagnostics);

}  // namespace framewise
