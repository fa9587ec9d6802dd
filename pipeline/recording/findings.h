// What recordings give the table and the reference. Paths are written relative to the project's folder.
#pragma once

#include "core/reading.h"
#include "locomotion/table/profile.h"
#include "pipeline/recording/recording.h"
#include "reference/sheets/count_sheet.h"

namespace framewise {

[[nodiscard]] Origin origin_of(const Spec& spec, const Path& project_folder);

/// Adds what the motion pass and the meter read, and a gap for each field that a failed read was to give.
/// Throws an `Error` if the spec names no body type of the profile's, and has to.
void add_movement_findings(const Recording& recording, const Origin& origin, const Profile& profile,
                           Findings& findings);

/// Adds each sure hitlag as a reading, or a gap if there is none.
void add_hitlag_findings(const Recording& recording, const Origin& origin, const Path& project_folder,
                         Findings& findings);

/// Adds each pooled count as a reading, or a gap if it has no number. `origins` are those of the sheet's takes.
void add_count_findings(const CountSheet& sheet, const std::vector<Origin>& origins, Findings& findings);

}  // namespace framewise
