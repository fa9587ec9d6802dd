#pragma once

#include "pipeline/recording/recording.h"

namespace framewise {

/// Applies the spec's corrections of one kind, in order, to what has been found. Those of something that no read
/// needed are passed over. Throws an `Error` for a frame that the video lacks.
void apply_corrections(Corrected of, Recording& recording);

}  // namespace framewise
