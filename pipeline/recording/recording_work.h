#pragma once

#include "pipeline/batch/packing.h"

namespace framewise {

/// A worker's part of a recording: its packed summary, and the extras as a packed `Bundle`. An extra that cannot be
/// made is one of the product's errors, and does not cost the summary. Throws an `Error` for bad input.
[[nodiscard]] Product recording_product(const RecordingRequest& request, const Progress& progress);

}  // namespace framewise
