#pragma once

#include "core/json.h"
#include "pipeline/recording/recording.h"

namespace framewise {

/// What the page draws of a result: `signals`, each `{name, values}`; `tracks` of the actors; and `landmarks` as the
/// solved camera sees them. Each has an entry for every frame, or null where there is none.
[[nodiscard]] Json drawing_json(const Recording& recording);

}  // namespace framewise
