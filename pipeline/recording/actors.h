// The first thing that is made of a decode: whose hitlag is where, and with that the timeline, since a freeze of the
// whole picture is no fault of the capture.
#pragma once

#include "pipeline/reads/read.h"
#include "pipeline/recording/recording.h"

namespace framewise {

/// Sets the footage's timeline and actors, before any correction. It takes the subjects out of the pass.
void find_timeline_and_actors(DecodedPass& pass, Recording& recording);

}  // namespace framewise
