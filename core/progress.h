#pragma once

#include <functional>

namespace framewise {

/// Told the share of some work that is done, from 0 to 1. It may be empty, and it may throw to stop the work.
using Progress = std::function<void(double)>;

}  // namespace framewise
