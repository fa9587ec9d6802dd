#pragma once

#include "core/json.h"

namespace framewise {

/// As a person would write it: what fits on a line stays on one. It ends in a newline.
[[nodiscard]] std::string compact_json_text(const Json& value);

}  // namespace framewise
