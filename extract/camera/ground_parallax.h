// A second opinion on where the ground is. As the camera moves, the ground by the subject's feet and the landmarks each
// shift in the picture by their distance. The landmarks' distances are known, so the ground's follows, with no `scene`
// or `groundHeight`.
#pragma once

#include "core/signals/surface.h"
#include "extract/camera/tracks.h"

namespace framewise {

/// Where the subject stands on one frame.
struct Footing {
    int frame = 0;
    Pixel feet{};
    double body_pixels = 0;  ///< Its height in the picture.
};

/// How many times further off the surface puts that ground than its parallax does: 1 if the surface is right. Empty if
/// the camera moves too little, or the ground has too few corners that agree.
[[nodiscard]] std::optional<double> surface_over_parallax(const Tracks& tracks, const CameraSolve& camera,
                                                          const Surface& surface, const Footing& footing);

}  // namespace framewise
