// The keys of framewise.json.
#pragma once

#include "core/keys.h"

namespace framewise {

[[nodiscard]] const schema::Type& project_type();

}  // namespace framewise
