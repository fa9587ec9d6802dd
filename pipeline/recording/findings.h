// What recordings give the table and the reference. Paths are written relative to the project's folder.
#pragma once

#include "locomotion/profile/profile_file.h"
#include "pipeline/batch/result_cache.h"
#include "pipeline/recording/jobs.h"
#include "pipeline/recording/summary.h"
#include "reference/sheets/count_sheet.h"

namespace framewise {

/// A recording that has been measured, as its findings name it.
struct MeasuredTake {
    const RecordingJob& job;
    size_t index = 0;  ///< Among the project's jobs.
    const RecordingSummary& summary;
    Origin origin;
    Path project_folder;
};

[[nodiscard]] Origin origin_of(const RecordingJob& job, const RecordingSummary& summary, const Path& project_folder,
                               ResultCache& cache);

/// An exhibit's name in a project is its take's place, and then its name within the recording.
[[nodiscard]] std::string exhibit_of_take(size_t index, const std::string& name);

/// Adds each read's findings, a reading for each figure, and a gap for each field that a failed read was to give.
/// Throws an `Error` if the spec names no body type of the profile's, and has to.
void add_recording_findings(const MeasuredTake& take, const Profile& profile, Findings& findings,
                            const SpecFormat& format = built_in_spec_format());

/// Adds a pooled count as a reading, or a gap if it has no number. `origins` are those of the sheet's takes.
void add_item_findings(const CountSheet& sheet, const SheetItem& item, const std::vector<Origin>& origins,
                       Findings& findings);

}  // namespace framewise
