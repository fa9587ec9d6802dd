#pragma once

#include <string>
#include <vector>

#include "combat/frame_data.h"
#include "combat/move_clips.h"
#include "extract/clip/clip_file.h"
#include "extract/sheet/sheet_reading.h"
#include "locomotion/table/clip_readings.h"
#include "pipeline/dump.h"

namespace framewise {

constexpr const char* kProjectFileName = "framewise.json";
constexpr const char* kLockFileName = "locomotion.lock.json";
constexpr const char* kCombatLockFileName = "combat.lock.json";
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
    SheetReading reading{};
    std::string character{};  ///< Whose moves they are, where the sheet does not say.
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
    EventNames events{};
    std::vector<Path> attacks{};  ///< Tables of attacks, for the hitlag formula.
    std::optional<double> game_fps{};

    [[nodiscard]] Path folder() const { return file.parent_path(); }
};

/// `path` is a project file, or a folder that holds a `framewise.json`. Throws an `Error`.
[[nodiscard]] Project read_project(const Path& path);

}  // namespace framewise
