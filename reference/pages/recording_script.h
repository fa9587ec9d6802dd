#pragma once

#include "core/profile.h"
#include "reference/templates/template.h"

namespace framewise {

/// What a person does to record an action: `title`, `where`, and `steps` of `seconds` and `what`. It is the profile's
/// own script or, if there is none, the inputs of the action's trial put into words.
[[nodiscard]] View recording_script_view(const Action& action);

}  // namespace framewise
