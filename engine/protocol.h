// The two files that pass between framewise and an engine that is a program of its own.
#pragma once

#include "core/json.h"
#include "engine/attack_trial.h"
#include "engine/trial.h"

namespace framewise {

[[nodiscard]] Json trials_json(const std::vector<Trial>& trials, double step_seconds);
[[nodiscard]] Json trials_json(const std::vector<AttackTrial>& trials, double step_seconds);

/// One trace for each trial, in the trials' order. Throws an `Error` for one that is missing, short or not finite.
[[nodiscard]] std::vector<Trace> read_traces(const Path& file, const std::vector<Trial>& trials);
[[nodiscard]] std::vector<AttackTrace> read_traces(const Path& file, const std::vector<AttackTrial>& trials);

}  // namespace framewise
