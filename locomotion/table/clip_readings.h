#pragma once

#include <string>
#include <vector>

#include "core/error.h"
#include "core/reading.h"
#include "core/signals/clip.h"
#include "locomotion/profile/profile_file.h"

namespace framewise {

/// A project's word on what a clip is, whatever its name.
struct ClipAssignment {
    std::string take;  ///< Empty for a file's only one.
    std::string body;
    std::string action;  ///< Of the profile.
};

/// One exported file of a project.
struct ClipSource {
    Input input;
    ClipFile contents;
    std::optional<double> scale{};              ///< The project's own scale for it, already applied.
    std::vector<ClipAssignment> assignments{};  ///< Each names a clip that it has.
};

/// What a reading calls the plot of a clip's root.
[[nodiscard]] std::string curve_exhibit(const ClipSource& source, const RootTrack& clip);

/// Sorts clips and capsules to body types by their names and reads each field off its clip. A field whose clip is
/// missing, in place or of unknown scale gets a gap instead.
[[nodiscard]] Findings read_fields_from_clips(const Profile& profile, const std::vector<ClipSource>& sources,
                                              std::vector<Problem>& warnings);

}  // namespace framewise
