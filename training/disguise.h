// Pieces of a real recording, changed in every way that leaves its hitlag known. With few games to learn from, the
// model would otherwise know each by its colours, its size or the one length of its stops.
#pragma once

#include <functional>

#include "training/corpus.h"

namespace framewise::training {

/// `plain` is the case's `plain_take`. Calls `take` with each of `count` pieces.
void disguise(const CorpusCase& known, const TrainingTake& plain, int count,
              const std::function<void(int, Example)>& take);

}  // namespace framewise::training
