#pragma once

#include <vector>

#include "core/reading.h"

namespace framewise {

/// One estimate from several of the same rank. Values are weighted by their uncertainty and brackets are intersected.
/// Where any two disagree, the result is widened to reach them all. Needs at least one.
[[nodiscard]] Estimate pool(const std::vector<Estimate>& estimates);

}  // namespace framewise
