// Checks the user's `scene` or `groundHeight` against the footage. As the camera moves, the ground by the subject's
// feet and the landmarks each shift in the picture according to their distance. The landmarks' distances are known, so
// the ground's can be triangulated.
#pragma once

#include "core/signals/surface.h"
#include "extract/camera/tracks.h"

namespace framewise {

/// A consensus is at least `count` inliers, which differ by less than that `share`.
struct Consensus {
    size_t count = 0;
    double share = 0;
};

/// Where the subject stands on one frame.
struct Stance {
    int frame = 0;
    Pixel feet{};
    double body_pixels = 0;  ///< Its height in the picture.
};

struct ParallaxOptions {
    /// Pixels of a 720-line picture. With less parallax, a distance is not good to a few percent.
    double least_parallax = 15;
    /// A corner whose reprojection error is over this share of its parallax is no fixed point, as on a shadow.
    double most_reprojection_share = 0.08;
    /// How many corners nearest the feet are used. Further ones may be on other ground.
    size_t nearest_corners = 16;
    /// For corners on the ground, which are many and near.
    Consensus ground{4, 0.05};
    /// For landmarks, which are few, further off, and on outlines along which a track slides.
    Consensus landmarks{2, 0.08};
};

/// How many times further off the surface puts that ground than its parallax does: 1 if the surface is right. Empty if
/// the camera moves too little, or the ground has too few corners that agree.
[[nodiscard]] std::optional<double> surface_over_parallax(const Tracks& tracks, const CameraSolve& camera,
                                                          const Surface& surface, const Stance& footing,
                                                          const ParallaxOptions& options = {});

}  // namespace framewise
