// Puts a recording with no landmarks into metres, by one known length such as the body's height: it stands the
// reconstruction on the ground, follows that ground under the body, and holds the scale. The same is then done with
// each of its errors put in, so that a figure's spread over those alternatives is its uncertainty.
#pragma once

#include "measure/ground/fixed_camera.h"
#include "measure/ground/ground_track.h"
#include "measure/ground/scale_hold.h"

namespace framewise {

struct LengthSolveOptions {
    /// One standard deviation of the known length, as a share of it: where a body ends is a matter of judgement.
    double length_sigma = 0.01;
    /// Pixels: the same for each of its ends, which counts for a small body.
    double end_sigma = 1;
    StandingOptions standing{};
    FixedCameraOptions fixed{};
    GroundTrackOptions ground{};
    ScaleHoldOptions hold{};
};

/// Under the body on each frame, as in `SubjectView`.
using GroundHeights = std::vector<std::optional<double>>;

struct LengthSolve {
    CameraSolve camera{};
    std::vector<GroundHeights> grounds{};  ///< For the camera's path, then for each of its alternatives.
};

/// The length's foot is at the origin, but for the height of the view's surface, which must be flat.
[[nodiscard]] LengthSolve solve_by_length(const UnmarkedSolve& solve, const KnownLength& known, const SubjectView& view,
                                          const LengthSolveOptions& options = {});

}  // namespace framewise
