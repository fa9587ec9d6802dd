#pragma once

#include <string>
#include <vector>

#include "core/profile.h"
#include "reference/history/history.h"

namespace framewise {

/// `recordings-owed.md`: for each open question, what to record, second by second.
[[nodiscard]] std::string recordings_owed_page(const Profile& profile, const std::vector<OpenQuestion>& questions);

}  // namespace framewise
