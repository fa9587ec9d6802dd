#pragma once

#include <string>
#include <vector>

#include "extract/clip/clip_file.h"
#include "locomotion/table/profile.h"

namespace framewise {

constexpr const char* kProjectFileName = "framewise.json";
constexpr const char* kLockFileName = "locomotion.lock.json";
constexpr const char* kHistoryFileName = "investigations.json";

struct ClipInput {
    Path path;
    ClipOptions options;
};

struct RecordingInput {
    Path path;
    std::string preset{};  ///< Empty where the path holds specs, not bare videos.
};

struct Project {
    Path file;
    Profile profile;
    std::vector<ClipInput> clips{};
    std::vector<RecordingInput> recordings{};
    std::vector<Reading> readings{};
    std::vector<std::string> locomotion_imports{};
    std::vector<std::string> reference_imports{};
    std::vector<std::string> unread_keys{};  ///< Valid keys that this release does nothing with.

    [[nodiscard]] Path folder() const { return file.parent_path(); }
};

/// `path` is a project file, or a folder that holds a `framewise.json`. Throws an `Error`.
[[nodiscard]] Project read_project(const Path& path);

}  // namespace framewise
