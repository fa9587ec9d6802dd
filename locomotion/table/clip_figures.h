#pragma once

#include "core/signals/clip.h"
#include "measure/clip/root_motion.h"
#include "measure/motion/figure.h"

namespace framewise {

/// A figure of a clip's root, in the clip's own units. A failure completes "The clip ...".
/// With `by_its_ends`, a rate or a length is taken over the whole clip, as a cycle's is, whatever it does between.
[[nodiscard]] Figures clip_figure(FigureKind kind, const RootTrack& track, const RootMotion& motion, bool by_its_ends);

}  // namespace framewise
