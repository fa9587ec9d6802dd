// The camera on the frames that have landmarks, from those alone.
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

/// One field of view serves them all; it is solved for unless `degrees` gives it. `unit` is as in `Tracks`.
[[nodiscard]] MarkedFrames solve_marked_frames(const std::vector<Landmark>& landmarks, Pixel centre, double unit,
                                               std::optional<double> degrees);

[[nodiscard]] Lens lens_of(double vertical_degrees, Pixel centre);

}  // namespace framewise
