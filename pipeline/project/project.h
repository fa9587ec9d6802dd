#pragma once

#include <string>
#include <vector>

#include "combat/frame_data.h"
#include "extract/clip/clip_file.h"
#include "locomotion/table/clip_readings.h"
#include "pipeline/dump.h"

namespace framewise {

constexpr const char* kProjectFileName = "framewise.json";
constexpr const char* kLockFileName = "locomotion.lock.json";
constexpr const char* kHistoryFileName = "investigations.json";

struct ClipInput {
    Path path;
    ClipOptions options;
};

struct AssignedClip {
    Path file;
    ClipAssignment assignment;
};

struct RecordingInput {
    Path path;
    std::string preset{};  ///< Empty where the path holds specs, not bare videos.
};

struct SheetInput {
    Path path;
    SheetOptions options{};
    std::string encoding{};
};

struct Project {
    Path file;
    Profile profile;
    std::vector<ClipInput> clips{};
    std::vector<RecordingInput> recordings{};
    std::vector<Reading> readings{};
    std::vector<std::string> locomotion_imports{};
    std::vector<std::string> reference_imports{};
    std::optional<DumpInput> dump{};
    std::vector<SheetInput> sheets{};
    std::vector<AssignedClip> assigned{};

    [[nodiscard]] Path folder() const { return file.parent_path(); }
};

/// `path` is a project file, or a folder that holds a `framewise.json`. Throws an `Error`.
[[nodiscard]] Project read_project(const Path& path);

}  // namespace framewise
