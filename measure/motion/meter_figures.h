#pragma once

#include "core/signals/body_series.h"
#include "measure/motion/actions.h"

namespace framewise {

/// The meter against time, in its own units, on the frames where it could be read.
[[nodiscard]] std::vector<Sample> meter_samples(const MeterSeries& meter, double full,
                                                const std::vector<double>& seconds);

/// What the action costs from frame `first` to frame `last`, or how the meter refills.
[[nodiscard]] Figures read_meter(const FilmedAction& action, int first, int last, const MeterSeries& meter, double full,
                                 const std::vector<double>& seconds);

}  // namespace framewise
