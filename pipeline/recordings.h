// Recordings outside a project: finding them, measuring them, and writing their evidence and their CSV.
#pragma once

#include "pipeline/recording/batch.h"

namespace framewise {

struct FoundRecordings {
    std::vector<RecordingJob> jobs{};
    std::vector<Problem> left_out{};  ///< The files that gave no job.
};

/// The specs at those paths or, with a preset, the videos. `preset` and `profile` are each a file, a built-in one's
/// name, or empty. Throws an `Error` if either is at fault.
[[nodiscard]] FoundRecordings find_recordings(const std::vector<Path>& paths, const std::string& preset,
                                              const std::string& profile, Diagnostics& diagnostics);

/// The videos at those paths, for their hitlag alone.
[[nodiscard]] FoundRecordings find_bare_videos(const std::vector<Path>& paths, const BareVideo& bare,
                                               Diagnostics& diagnostics);

/// What has an empty path is not written.
struct RecordingOutputs {
    Path evidence_folder{};
    Path annotated_video{};
    Path csv{};
    bool shows_json = false;
    /// Is given each recording's result as text or as JSON, in order.
    std::function<void(const std::string&)> show{};
    Path gcsim{};
};

/// Throws an `Error`, before it measures any, for an output that could replace an input. A CSV that cannot be written
/// is among the diagnostics' errors.
[[nodiscard]] CountSheet measure_recordings(const FoundRecordings& found, const RecordingOutputs& outputs,
                                            const Batch& batch, Diagnostics& diagnostics);

}  // namespace framewise
