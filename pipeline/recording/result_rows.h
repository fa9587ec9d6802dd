#pragma once

#include "pipeline/recording/recording.h"
#include "reference/sheets/results_csv.h"

namespace framewise {

/// What the spec's reads gave other than counts: hitlag, cues' spans, readings, and why a read gave nothing.
[[nodiscard]] std::vector<ResultRow> result_rows(const Recording& recording);

}  // namespace framewise
