#pragma once

#include "measure/count/footage.h"

namespace framewise {

/// The first frames of new shots: pictures that are unrelated to the one before, which was not so itself.
[[nodiscard]] std::vector<Turn> find_cuts(const std::vector<WorldChange>& world, const Timeline& timeline);

}  // namespace framewise
