// What the tracks say of the lens. A camera that turns shows its focal length, since the edges of the picture then move
// faster than the middle by an amount that only that length explains. One that only travels shows nothing of it.
#pragma once

#include "extract/camera/structure_from_motion.h"

namespace framewise {

/// A sigma is one standard deviation.
struct LensSolveOptions {
    /// Degrees: the vertical field of view that a search starts from, usual for a third-person game.
    double usual_degrees = 58;
    /// About this many tracks are kept on each frame. More cost time, and give the same lens.
    double tracks_a_frame = 130;
    /// Seconds: the lens is solved on the stretch of this length in which the camera turns most.
    double window_seconds = 5;
    /// Radians. With less of a turn, the tracks' own errors decide.
    double least_turn = 0.12;
    /// Solver iterations in each round. Every corner moves with the focal length, so it converges slowly.
    int iterations = 30;
    /// Rounds, each from the last one's lens. If the last still changes it, there is no answer.
    int most_rounds = 5;
    /// The share by which a round may change the focal length, and be the last.
    double settled_share = 0.015;
    /// The sigma of the focal length, as a share of it, is this over the turn in radians,
    double sigma_radians = 0.003;
    /// and at least this.
    double least_sigma = 0.005;
    /// The share by which the focal length must change to be a zoom. Tracks that drift fake under half of it.
    double least_zoom = 0.025;
    /// Seconds in which it must do so.
    double zoom_seconds = 1.5;
    StructureOptions structure{};
};

/// A quick solve, on a sample of the tracks, in which the lens is free to zoom.
class LensSurvey {
public:
    /// Frames are as for `reconstruct`. `degrees` is the field of view on the first of them, or a guess at it.
    LensSurvey(const Tracks& tracks, double degrees, int first, int marked, int last,
               const LensSolveOptions& options = {});

    /// The first frame by which the field of view has changed, as it does in some games' sprints.
    [[nodiscard]] std::optional<int> zoom_frame() const;
    /// Empty if the camera does not turn enough.
    [[nodiscard]] std::optional<SolvedLens> solve() const;

private:
    Tracks sample_;
    CameraPath path_;
    LensSolveOptions options_;
};

}  // namespace framewise
