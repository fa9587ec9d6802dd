// What a recording of an action shows, and how well.
#pragma once

#include "core/profile.h"
#include "measure/motion/figure.h"
#include "measure/motion/placement.h"

namespace framewise {

/// An action, with the fields that a recording of it is read for.
struct FilmedAction {
    std::string name;
    std::optional<Setting> setting{};
    std::vector<FieldSpec> fields{};
    bool is_idle = false;  ///< It has no inputs.

    [[nodiscard]] bool shows(FigureKind kind) const;
};

/// The profile's actions that a `motion` read can name, or a `meter` read.
[[nodiscard]] std::vector<FilmedAction> filmed_actions(const Profile& profile, bool on_the_meter);
/// Those that a `timedRun` can name, each with its one steady rate.
[[nodiscard]] std::vector<FilmedAction> timed_actions(const Profile& profile);

[[nodiscard]] std::vector<std::string> names_of(const std::vector<FilmedAction>& actions);
[[nodiscard]] Support support_of(const FilmedAction& action);

/// The figures of an action from frame `first` to frame `last`. The first placement is the best one, and the rest are
/// from the camera's alternatives: a figure's spread over them goes into its interval.
[[nodiscard]] Figures read_action(const FilmedAction& action, int first, int last, const SubjectView& view,
                                  const std::vector<Placement>& placements);

/// A steady rate over a distance, timed to within `frame_seconds`.
[[nodiscard]] Figures time_a_run(FigureKind rate, Vec3 course, double seconds, double frame_seconds);

}  // namespace framewise
