// When a body starts to act, and when it rests. A smooth animation starts with motion that is well above that of the
// moment before, and stays so. A sprite starts with a leap to a new pose, and goes on to another or to a hit.
#pragma once

#include "measure/count/footage.h"

namespace framewise {

/// The first frame of each action, later ones in a string included. The end of a hitlag is none.
[[nodiscard]] std::vector<Turn> find_onsets(const ActorHitlag& actor, const Timeline& timeline);

/// Stretches of at least 0.15 s, outside hitlag, in which the body moves little more than it ever does least.
[[nodiscard]] std::vector<Stretch> find_rests(const ActorHitlag& actor, const Timeline& timeline);

}  // namespace framewise
