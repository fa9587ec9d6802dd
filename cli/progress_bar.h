#pragma once

#include <optional>

#include "pipeline/api/common.h"
#include "pipeline/batch/tasks.h"

namespace framewise {

/// A batch of that many jobs at once, by default one a core. If standard error is a terminal, long work shows a bar
/// there, with the time left.
[[nodiscard]] Batch batch_at_the_terminal(std::optional<unsigned> jobs);
/// The same for a call of the public API.
[[nodiscard]] api::WorkOptions work_at_the_terminal(std::optional<unsigned> jobs);

/// Before anything else is printed.
void erase_progress_bar();

}  // namespace framewise
