#include "pipeline/recording/corrections.h"

#include <algorithm>

#include <fmt/core.h>

#include "measure/count/cue_spans.h"

namespace framewise {
namespace {

/// False for a strike that meets nothing.
bool apply(const SpecCorrection& entry, Footage& footage) {
    const Correction& correction = entry.correction;
    const auto note = [&](bool met, std::vector<int>& struck) {
        if (met && correction.strike) struck.push_back(correction.start);
        return met;
    };
    if (entry.of == Corrected::Onset) return correct_turns(footage.onsets, correction);
    if (entry.of == Corrected::Cut) return correct_turns(footage.cuts, correction);
    if (entry.of == Corrected::Cue) {
        const auto cue = std::ranges::find(footage.cues, entry.cue, &Cue::name);
        return cue == footage.cues.end() || note(correct_spans(cue->spans, correction), cue->struck);
    }
    if (footage.actors.empty()) return true;
    ActorHitlag& actor = entry.of == Corrected::Hitlag ? footage.actors.front() : footage.actors.back();
    return note(correct_hitlag(actor.events, correction, footage.timeline), actor.struck);
}

}  // namespace

void apply_corrections(Corrected of, Recording& recording) {
    for (const SpecCorrection& entry : recording.spec.corrections) {
        if (entry.of != of) continue;
        // A hitlag has to be seen to end. Anything else may last to the end of the video.
        const int frame = std::max(entry.correction.start, entry.correction.end - (of >= Corrected::Onset ? 1 : 0));
        recording.require_frame(frame, "a correction");
        if (!apply(entry, recording.footage)) {
            recording.warnings.push_back(
                fmt::format("the correction that strikes frame {} meets no event", entry.correction.start));
        }
    }
}

}  // namespace framewise
