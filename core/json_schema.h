#pragma once

#include "core/keys.h"

namespace framewise {

/// The declaration as a JSON Schema, draft 2020-12. It describes files as we would write them, so it is stricter than
/// our reading, which also takes any letter case, null for an absent key, and quoted numbers.
[[nodiscard]] Json json_schema(const std::string& title, const schema::Type& type);

}  // namespace framewise
