#include "pipeline/recording/summary.h"

namespace framewise {

RecordingSummary summary_of(const Recording& recording) {
    const Spec& spec = recording.spec;
    RecordingSummary summary{spec.character,
                             spec.body,
                             spec.published_at,
                             !spec.hitlag_reads.empty(),
                             !spec.attack_table.empty(),
                             {},
                             recording.all_counts(),
                             {},
                             recording.predictions,
                             recording.failures,
                             recording.warnings,
                             recording.truncation};
    for (const ActorHitlag& actor : recording.footage.actors)
        summary.actors.push_back({actor.role, actor.events, actor.struck});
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
    return summary;
}

}  // namespace framewise
