// Hitlag from an attack's attributes. Times are rounded to the microsecond and then worked in whole numbers: a dump
// prints 0.1 as 0.10000000149, which in floating point would give 7 ticks for 6.
#pragma once

#include <optional>
#include <vector>

#include "core/signals/attack.h"

namespace framewise {

/// What the formula needs to know of a game.
struct HitlagClock {
    double fps = 0;                   ///< Used where an attack has no rate of its own.
    double defense_halt_seconds = 0;  ///< As in its profile.
};

[[nodiscard]] int predict_ticks(const Attack& attack, bool poise_broken, const HitlagClock& clock);

struct HaltRange {
    double low = 0;  ///< Seconds, both included.
    double high = 0;
};

/// The halt times that give that count; empty if none does. `poise_holds` is for an attack that can be defense-halted.
[[nodiscard]] std::optional<HaltRange> halt_times_for(int ticks, bool poise_holds, const HitlagClock& clock);

struct ExtendedStatus {
    int ticks = 0;  ///< With no hits.
    int extended_ticks = 0;
    std::vector<int> added;  ///< By each hit, in the order given.
};

/// How long a status on the attacker lasts through these hits. It stands still during each hitlag that it overlaps,
/// except a deployable's. A hit that does not say when it lands is taken to land alone, within the status.
[[nodiscard]] ExtendedStatus extend_status(double seconds, const std::vector<Attack>& hits, bool poise_broken,
                                           const HitlagClock& clock);

}  // namespace framewise
