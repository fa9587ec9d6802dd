// The keys of a profile's file. docs/profiles.md explains them.
#pragma once

#include "core/keys.h"

namespace framewise {

[[nodiscard]] const schema::Type& profile_type();

}  // namespace framewise
