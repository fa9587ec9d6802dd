#pragma once

#include "pipeline/recording/recording.h"

namespace framewise {

/// Counts each actor's hitlag. The first `candidates` series, one or two, are each a guess at the
/// subject, and any after them is the victim.
void count_actors(Recording& recording, std::vector<SubjectSeries> followed, size_t candidates);

/// Keeps the events that the spec's hitlag reads ask for, and holds them against its attacks.
void make_hitlag_reads(Recording& recording);

}  // namespace framewise
