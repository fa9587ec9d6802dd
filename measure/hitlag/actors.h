// Hitlag of all the actors that were followed in one recording, each helping to place the other's.
#pragma once

#include "measure/hitlag/hitlag.h"

namespace framewise {

/// The subject's hitlag, and then the victim's. The first `candidates` series, one or two, are each a guess at the
/// subject, of which the clearer is kept. A series after them is the victim.
[[nodiscard]] std::vector<ActorHitlag> count_actors(std::vector<SubjectSeries> followed, size_t candidates,
                                                    const Timeline& timeline);

}  // namespace framewise
