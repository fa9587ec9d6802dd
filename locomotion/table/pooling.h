#pragma once

#include <optional>
#include <vector>

#include "core/reading.h"

namespace framewise {

/// The highest lower end and the lowest upper end. An estimate agrees with this just where it agrees with them all.
/// If any two disagree, its ends are crossed.
[[nodiscard]] Estimate intersection(const std::vector<Estimate>& estimates);

[[nodiscard]] bool all_agree(const std::vector<Estimate>& estimates);

/// One estimate from several of the same rank. Where they agree, values are weighted by their uncertainty and brackets
/// are intersected. Where they scatter a little, the most central one stands, widened to reach them all. Empty where
/// there are none, or where they are too far apart to be of one thing, so that a mean would be true of nothing.
[[nodiscard]] std::optional<Estimate> pool(const std::vector<Estimate>& estimates);

}  // namespace framewise
