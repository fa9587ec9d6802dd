// The files that training keeps between its steps. They are remade by each release, so they have no version.
#pragma once

#include <string>
#include <vector>

#include "core/files.h"
#include "model/example.h"

namespace framewise::training {

/// An example, and for a corpus recording as it is, what scoring it needs.
struct TrainingTake {
    Example example;
    std::vector<int> frames{};  ///< The video's frame for each grid.
    std::vector<WorldChange> world{};
};

void write_take(const Path& file, const TrainingTake& take);
[[nodiscard]] TrainingTake read_take(const Path& file);

}  // namespace framewise::training
