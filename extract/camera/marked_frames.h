// Camera resection: the pose on each frame that has landmarks, and one focal length for them all, from the landmarks
// alone. A landmark without which the rest fit far better is an outlier, and is left out.
#pragma once

#include <map>

#include "core/signals/camera.h"

namespace framewise {

/// A frame with fewer marks than this gives no pose of its own, but still steadies the solve.
constexpr size_t kLeastMarks = 4;

struct MarkedFrames {
    std::string failure{};
    Lens lens{};
    std::map<int, Pose> poses{};
    std::vector<LandmarkFit> landmarks{};  ///< A mis-click is not `used`.
    double mark_error = 0;
};

/// Pixels are those of a 720-line picture.
struct ResectionOptions {
    /// Degrees. A solved vertical field of view under this means that the landmarks do not fix it.
    double narrowest_degrees = 10;
    /// Degrees: likewise over this.
    double widest_degrees = 130;
    /// Fields of view to start from, spread over those that games use, since the cost has local minima.
    std::array<double, 3> start_degrees{35, 60, 90};
    /// Degrees: the search for a shared field of view runs past those limits, so that a bad one shows itself.
    double narrowest_searched = 5;
    /// Degrees: its other end.
    double widest_searched = 140;
    /// That search ends within this share of the focal length. The bundle adjustment does the rest.
    double log_focal_tolerance = 1e-3;
    /// Pixels: the error of a careful click. Landmarks that fit better do so by luck.
    double least_click_sigma = 0.7;
    /// Pixels. An error under this is never taken for a mis-click.
    double least_outlier_error = 5;
    /// A landmark is an outlier if it is off by this many standard deviations of the rest.
    double outlier_sigmas = 5;
    /// Where the rest still fit no camera, one is an outlier if leaving it out cuts the cost to this share. It may be
    /// one of two.
    double gross_outlier_cost_share = 0.7;
    /// No more landmarks are left out once only this share remains. Beyond that, the fault is not in the clicks.
    double least_inlier_share = 0.75;
    /// Pixels. Landmarks whose errors are larger fit no camera.
    double most_click_sigma = 6;
    /// The error of the camera's position, as a share of its distance from the landmarks. With more, no figure would
    /// be of use.
    double most_position_error = 0.12;
    /// A given field of view is refused if a free one makes the landmarks' error this many times smaller.
    double contradiction_ratio = 2;
    /// Landmarks needed to refuse it. Fewer may fit a free one well by chance.
    long least_to_contradict = 6;
};

/// One field of view serves them all; it is solved for unless `degrees` gives it. `unit` is as in `Tracks`.
[[nodiscard]] MarkedFrames solve_marked_frames(const std::vector<Landmark>& landmarks, Pixel centre, double unit,
                                               std::optional<double> degrees, const ResectionOptions& options = {});

[[nodiscard]] Lens lens_of(double vertical_degrees, Pixel centre);

}  // namespace framewise
