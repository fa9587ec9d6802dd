#pragma once

#include <string>
#include <vector>

#include "core/profile.h"
#include "reference/history/merged_questions.h"
#include "reference/templates/template.h"

namespace framewise {

/// For each action that has open questions: its `recording_script_view`, with those `questions` and their `count`.
[[nodiscard]] View recordings_owed_view(const Profile& profile, const std::vector<MergedQuestion>& questions);

/// `recordings-owed.md`: for each open question, what to record, second by second.
[[nodiscard]] std::string recordings_owed_page(const Profile& profile, const std::vector<OpenQuestion>& questions);

}  // namespace framewise
