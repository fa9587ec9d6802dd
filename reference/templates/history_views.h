// The investigations and the open questions as every page and export shows them.
#pragma once

#include <vector>

#include "reference/history/merged_questions.h"
#include "reference/templates/template.h"

namespace framewise {

/// Each has `id`, `outcome`, `adopted`, `superseded_by`, `method` and `result`. The view refers to the list.
[[nodiscard]] View investigations_view(const std::vector<Investigation>& investigations);

/// Each has `text` and `details`.
[[nodiscard]] View questions_view(const std::vector<MergedQuestion>& questions);

}  // namespace framewise
