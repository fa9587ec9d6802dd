#pragma once

#include "locomotion/check/validator.h"

namespace framewise {

/// A test case for each check, and a failed one of its own if all were skipped.
[[nodiscard]] std::string junit_xml(const std::vector<Check>& checks);

}  // namespace framewise
