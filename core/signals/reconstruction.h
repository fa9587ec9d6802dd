// What structure from motion finds in a video: the camera's path, and the points of the world that it passed.
#pragma once

#include "core/signals/camera.h"

namespace framewise {

/// A tracked corner whose parallax has given it a place.
struct ScenePoint {
    Vec3 place;
    int first = 0;  ///< The first and last frames that show it.
    int last = 0;
    double weight = 1;  ///< From 0 to 1: how sharp a corner it is.
};

/// Its unit of length, and which way is up, are arbitrary until it has been stood on the ground.
struct Reconstruction {
    CameraPath path{};
    std::vector<ScenePoint> points{};
    std::vector<float> errors{};  ///< Each frame's median reprojection error, in pixels.
};

/// A field of view that the footage gave.
struct SolvedLens {
    double vertical_degrees = 0;
    double sigma = 0;  ///< One standard deviation of the focal length, as a share of it.
    double turn = 0;   ///< Radians that the camera turned by, on the frames that gave it.
    int first = 0;
    int last = 0;
};

/// All that the tracks alone say of a recording's camera.
struct UnmarkedSolve {
    std::string failure{};
    Reconstruction best{};
    /// The camera stays in one place, so that there is no parallax, and there are no points.
    bool is_fixed = false;
    std::optional<SolvedLens> solved_lens{};
    /// Where the lens is neither given nor solved: the same with a narrower one than `best` has, and a wider.
    std::vector<Reconstruction> other_lenses{};
};

}  // namespace framewise
