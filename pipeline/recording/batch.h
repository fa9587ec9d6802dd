// Many recordings, where one bad file costs itself and not the rest, and whose counts are pooled into a sheet.
#pragma once

#include <functional>
#include <optional>

#include "pipeline/recording/recording.h"
#include "pipeline/spec/preset.h"
#include "reference/sheets/count_sheet.h"

namespace framewise {

/// A video that is yet to be opened, with its spec or the preset that will give it one.
struct RecordingJob {
    Path video;
    std::optional<Spec> spec{};
    std::optional<Preset> preset{};

    [[nodiscard]] const Path& name() const { return spec ? spec->name() : video; }
};

/// One job for each spec at `path`, or, with a preset, for each video there.
[[nodiscard]] std::vector<RecordingJob> find_jobs(const Path& path, const std::optional<Preset>& preset,
                                                  Diagnostics& diagnostics);

/// Measures each in turn, and hands it to `use` with its place among the jobs, which is also its take in the sheet.
/// Trials that need recording again become warnings, and counts that have no number failures.
/// The sheet's labels are relative to `folder`.
[[nodiscard]] CountSheet measure_jobs(const std::vector<RecordingJob>& jobs, const Path& folder,
                                      Diagnostics& diagnostics,
                                      const std::function<void(const Recording&, size_t)>& use);

}  // namespace framewise
