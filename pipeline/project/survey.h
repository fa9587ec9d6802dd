#pragma once

#include <nlohmann/json.hpp>

#include "core/json.h"
#include "pipeline/batch/tasks.h"

namespace framewise {

constexpr const char* kStarterProfileName = "profile.json";

/// What a folder holds that a project could use. Paths are relative to it.
struct FolderSurvey {
    Json project;
    std::vector<std::string> found;    ///< Each a sentence.
    std::vector<std::string> missing;  ///< Likewise, with what to do about it.
    Json starter{};                    ///< A profile to edit, for a game that has none of its own yet.
};

/// With no `profile`, it is the folder's own if it has one; or the default where the files are named for that; or
/// basic. A file that cannot be read is a warning. Throws an `Error` if the folder cannot be searched.
[[nodiscard]] FolderSurvey survey_folder(const Path& folder, const std::string& profile, const Batch& batch,
                                         Diagnostics& diagnostics);

}  // namespace framewise
