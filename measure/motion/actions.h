// What each action of a recording shows, and how well.
#pragma once

#include "measure/motion/figure.h"
#include "measure/motion/placement.h"

namespace framewise {

/// The actions that a `motion` read can name.
[[nodiscard]] std::vector<std::string> motion_actions();
[[nodiscard]] Support support_of(const std::string& action);

/// The figures of an action from frame `first` to frame `last`. The first placement is the best one, and the rest are
/// from the camera's alternatives: a figure's spread over them goes into its interval.
[[nodiscard]] Figures read_action(const std::string& action, int first, int last, const SubjectView& view,
                                  const std::vector<Placement>& placements);

/// The actions that a `timedRun` can name, and the speed of one over a distance, timed to within `frame_seconds`.
[[nodiscard]] std::vector<std::string> timed_actions();
[[nodiscard]] Field speed_of_action(const std::string& timed_action);
[[nodiscard]] Figures time_a_run(const std::string& action, Vec3 course, double seconds, double frame_seconds);

}  // namespace framewise
