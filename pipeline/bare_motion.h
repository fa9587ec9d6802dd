// A video's motion, or its lens, with no spec: the spec is made here, and measured as any other is.
#pragma once

#include "pipeline/recordings.h"

namespace framewise {

/// What is empty comes from the preset, or else from the footage.
struct BareMotion {
    std::optional<double> body_height{};
    std::optional<double> vertical_degrees{};
    std::optional<Mark> subject{};
    std::optional<Pixel> feet{};
    std::string preset{};  ///< A file, or a built-in preset's name.
};

/// For the video's stretches. Throws an `Error` if nothing gives a scale, or the preset is at fault.
[[nodiscard]] FoundRecordings bare_motion_job(const Path& video, const BareMotion& motion);

/// For the video's field of view. Throws an `Error` if `preset`, where it is to be kept, is neither new nor a preset.
[[nodiscard]] FoundRecordings bare_lens_job(const Path& video, const Path& preset);

/// Sets the preset's `verticalFov`, and makes the file if there is none.
void keep_lens(const Path& preset, double vertical_degrees);

}  // namespace framewise
