#pragma once

#include "extract/recording_pass.h"
#include "pipeline/recording/recording.h"

namespace framewise {

/// Adds what the spec's motion and meter reads need of the pass.
void request_for_actions(const Spec& spec, PassRequest& request);

/// Solves the camera, places the body, and makes those reads and the timed runs.
void make_action_reads(Recording& recording, const PassRequest& request, RecordingSignals& signals);

}  // namespace framewise
