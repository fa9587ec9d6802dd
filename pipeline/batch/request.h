// What a worker is asked to do. A request is plain data, since the worker shares no memory with whoever asks. For a new
// kind: add it to `WorkRequest`, list its members in packing.cpp, and answer it in worker.cpp.
#pragma once

#include <variant>

#include "core/profile.h"
#include "core/signals/stop_series.h"
#include "extract/clip/clip_file.h"

namespace framewise {

struct ClipRequest {
    Path file;
    ClipOptions options;
};

/// Only to see whether Assimp survives the file.
struct SceneRequest {
    Path file;
};

/// What stands in for the spec of a video that has none, and in which only hitlag is counted.
struct BareVideo {
    double game_fps = 60;
    std::optional<Mark> subject{};  ///< Found if empty.
    std::optional<Mark> victim{};
    Path learned{};
    std::optional<Freeze> freeze{};
};

enum class ShownAs { Nothing, Text, JsonText };

/// A whole recording is too large to send back, so what is to be made of it besides its summary is made in the worker.
struct RecordingExtras {
    bool has_report_pictures = false;  ///< In the attachment, by their exhibits' names.
    ShownAs shown = ShownAs::Nothing;  ///< In the attachment as `kShownPart`, with its CSV cells as `kCellsPart`.
    Path evidence_prefix{};            ///< If given, each picture is written to this path, a hyphen and its name.
    Path annotated_video{};
};

constexpr const char* kShownPart = "shown";
constexpr const char* kCellsPart = "cells";

/// One of a spec's layers. It may be in no file, but paths within it start from `file`, and errors name that.
struct SpecText {
    Path file;
    std::string json;
};

struct RecordingRequest {
    Path video;
    Path name;  ///< What messages and outputs call it.
    std::vector<SpecText> layers{};
    std::optional<Profile> profile{};
    std::optional<BareVideo> bare{};
    RecordingExtras extras{};
};

using WorkRequest = std::variant<ClipRequest, SceneRequest, RecordingRequest>;

}  // namespace framewise
