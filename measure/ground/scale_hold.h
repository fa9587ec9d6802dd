// Keeps a reconstruction's scale from drifting. The body's height and the following camera's distance are the same
// whenever the body goes at the same speed on the ground. Either may mislead, as when the camera pulls back or colours
// are confused, so only what both say is believed.
#pragma once

#include "measure/motion/placement.h"

namespace framewise {

/// A sigma is one standard deviation.
struct ScaleHoldOptions {
    /// Seconds that each comparison is averaged over: a stride or two.
    double block_seconds = 0.7;
    /// The share of its height within which the feet are on the ground. It allows for a scale that has drifted.
    double on_the_ground = 0.3;
    /// The share within which two speeds are the same,
    double same_speed = 0.12;
    /// and the metres a second more, for a body that stands.
    double sway = 0.15;
    /// The sigma of one comparison, as a share of the scale.
    double block_sigma = 0.02;
    /// The sigma of the scale's drift over one metre of travel. It grows as the square root.
    double drift_sigma = 0.0012;
};

/// For each frame.
struct HeldScale {
    std::vector<double> drift;  ///< The logarithm of how much too large the solve's lengths are.
    std::vector<double> sigma;  ///< Of what is left once that is taken out.
};

/// `view` has the `grounds`, and `body` is placed by them.
[[nodiscard]] HeldScale hold_scale(const SubjectView& view, const CameraPath& camera, const Placement& body,
                                   const ScaleHoldOptions& options = {});

/// Takes that drift out of the camera's steps, and of its height over the `grounds`. It stays put on frame `marked`.
void remove_drift(const std::vector<double>& drift, int marked, CameraPath& camera,
                  std::vector<std::optional<double>>& grounds);

}  // namespace framewise
