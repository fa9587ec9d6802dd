#include "pipeline/recording/summary.h"

#include "pipeline/spec/spec_keys.h"

namespace framewise {

RecordingSummary summary_of(const Recording& recording) {
    const Spec& spec = recording.spec;
    RecordingSummary summary;
    summary.character = spec.character;
    summary.body = spec.body;
    summary.published_at = spec.published_at;
    summary.counts = recording.all_counts();
    summary.failures = recording.failures;
    summary.warnings = recording.warnings;
    summary.truncation = recording.truncation;
    const std::vector<double>& times = recording.footage.frame_seconds;
    for (const auto& [field, figure, read, action, first, last] : recording.movement.figures) {
        summary.figures.push_back({field,
                                   figure.estimate,
                                   figure.remark,
                                   read,
                                   action,
                                   {first, last},
                                   times[static_cast<size_t>(last)] - times[static_cast<size_t>(first)]});
    }
    spec.format->call_each(&ReadKind::summarize, recording, summary);
    return summary;
}

}  // namespace framewise
