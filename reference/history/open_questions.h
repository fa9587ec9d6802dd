#pragma once

#include <vector>

#include "locomotion/table/table.h"
#include "reference/history/history.h"

namespace framewise {

/// A question for each field that no source has answered, with what was missing.
[[nodiscard]] std::vector<OpenQuestion> find_open_questions(const Profile& profile, const Table& table,
                                                            const Findings& findings);

/// Replaces our own questions with the fresh ones. The user's stay, as do their notes on a question that is still open.
void record_open_questions(std::vector<OpenQuestion>& history, std::vector<OpenQuestion> fresh);

}  // namespace framewise
