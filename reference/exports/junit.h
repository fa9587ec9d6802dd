#pragma once

#include "core/check.h"

namespace framewise {

/// A test case for each check, and a failed one of its own if all were skipped. JUnit has only one kind of pass, so a
/// pass against a provisional value says so in its name, which is all that most viewers show.
[[nodiscard]] std::string junit_xml(const std::vector<Check>& checks);

}  // namespace framewise
