#pragma once

#include "extract/recording_pass.h"
#include "pipeline/recording/recording.h"

namespace framewise {

/// The cues, onsets and cuts that the spec's reads need.
[[nodiscard]] PassRequest request_for_counts(const Spec& spec);

/// Finds those events, corrects them, and makes the spec's counts and moves. The hitlag must have been counted.
void make_count_reads(Recording& recording, const PassRequest& request, RecordingSignals& signals);

}  // namespace framewise
