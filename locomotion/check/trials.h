#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "locomotion/check/trial.h"
#include "locomotion/table/profile.h"

namespace framewise {

/// How one field is read off a trial's trace.
struct Gauge {
    Field field{};
    double resolution = 0;  ///< The least error that the trial can show, in the field's unit.
    std::function<std::optional<double>(const Trace&)> read;
};

struct PlannedTrial {
    Trial trial;
    std::vector<Gauge> gauges;
    std::string obstacle{};  ///< Why the expected values leave no room for this trial; empty if they do.
};

/// Lays out one body's trials so that they would show its expected values. A field with no gauge has no trial.
[[nodiscard]] std::vector<PlannedTrial> plan_trials(const std::string& body, const FieldValues& expected,
                                                    double step_seconds);

}  // namespace framewise
