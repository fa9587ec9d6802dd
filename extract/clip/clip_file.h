#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/clip.h"
#include "core/files.h"

namespace framewise {

constexpr std::uintmax_t kMostClipBytes = 1024 * kMebibyte;
constexpr double kLeastClipScale = 1e-6;
constexpr double kMostClipScale = 1e6;

struct ClipOptions {
    std::string root{};  ///< The node to follow. Empty finds it.
    std::optional<double>
        scale{};  ///< Multiplies every length, after the file's own unit. The result counts as metres.
};

/// The extensions that a search for clips, avatars and colliders looks at.
[[nodiscard]] const std::vector<std::string_view>& clip_extensions();

/// Every take, human scale and capsule in the file. The result is empty for a sound file that holds none of them.
/// Throws an `Error` for a file that is damaged or of another kind.
[[nodiscard]] ClipFile read_clip_file(const Path& file, const ClipOptions& options);

}  // namespace framewise
