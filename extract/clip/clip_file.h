#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.h"
#include "core/signals/clip.h"

namespace framewise {

constexpr std::uintmax_t kMostClipBytes = 1024 * kMebibyte;
constexpr size_t kMostSceneNodes = 50'000;
constexpr int kMostSceneDepth = 500;
constexpr double kLeastClipScale = 1e-6;
constexpr double kMostClipScale = 1e6;

struct ClipOptions {
    /// The node to follow, by its name or its path. Empty finds it.
    std::string root{};
    /// Multiplies every length, after the file's own unit. The result counts as metres.
    std::optional<double> scale{};
    /// One of `up_axis_names()`, for a BVH, which states none. Empty finds it.
    std::string up{};
};

/// Something wrong inside a file. `read_clip_file` adds the file's name.
struct FileFault {
    std::string why;
};

[[nodiscard]] const std::vector<std::string>& up_axis_names();

/// The settings with which Unity imports a model, if they lie beside it. They change what the model gives.
[[nodiscard]] std::optional<Path> meta_file_of(const Path& file);

/// The extensions that a search for clips, avatars and colliders looks at.
[[nodiscard]] const std::vector<std::string_view>& clip_extensions();

/// Every clip, human scale and capsule in the file. The result is empty for a sound file that holds none of them.
/// Throws an `Error` for a file that is damaged or of another kind.
[[nodiscard]] ClipFile read_clip_file(const Path& file, const ClipOptions& options);

}  // namespace framewise
