#pragma once

#include "core/json.h"
#include "pipeline/recording/recording.h"

namespace framewise {

[[nodiscard]] Json recording_json(const Recording& recording);
void print_recording(const Recording& recording);

}  // namespace framewise
