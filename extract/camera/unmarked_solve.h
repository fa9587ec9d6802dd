// The camera solve for a recording with no landmarks: it settles the lens, and then reconstructs the scene with it.
#pragma once

#include "extract/camera/lens_solve.h"

namespace framewise {

struct UnmarkedSolveOptions {
    /// Pixels of a 720-line picture that a track must move. A still camera's shake is less.
    double moved_pixels = 15;
    /// The camera moves if over one track in this many does. Fewer may be leaves or passers-by.
    size_t tracks_per_moved = 5;
    /// It only turns if under one track in this many has the parallax for a depth.
    size_t tracks_per_point = 25;
    /// Degrees: with the usual one, these stand for an unknown lens. Most games are between them.
    std::array<double, 2> other_degrees{45, 73};
    /// A given focal length is refused if the solved one is off by this share,
    double least_contradiction = 0.08;
    /// and by this many of its own sigmas.
    double contradiction_sigmas = 5;
    OverlayOptions overlays{};
    LensSolveOptions lens{};
    StructureOptions structure{};
};

/// Frames are as for `reconstruct`. `degrees` is the vertical field of view on frame `marked`, if it is known.
[[nodiscard]] UnmarkedSolve solve_unmarked(Tracks tracks, std::optional<double> degrees, int first, int marked,
                                           int last, const UnmarkedSolveOptions& options = {});

}  // namespace framewise
