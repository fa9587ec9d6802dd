#include "combat/hitlag_formula.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace framewise {
namespace {

/// Microseconds times thousandths of a frame a second.
constexpr std::int64_t kUnitsInATick = 1'000'000'000;

std::int64_t microseconds(double seconds) {
    return std::llround(seconds * 1e6);
}
std::int64_t thousandths(double fps) {
    return std::llround(fps * 1e3);
}

int ticks_covering(std::int64_t duration, double fps) {
    return static_cast<int>((duration * thousandths(fps) + kUnitsInATick - 1) / kUnitsInATick);
}

}  // namespace

int predict_ticks(const Attack& attack, bool poise_broken, const HitlagClock& clock) {
    const std::int64_t extra = attack.defense_halt && !poise_broken ? microseconds(clock.defense_halt_seconds) : 0;
    return ticks_covering(microseconds(attack.halt_seconds) + extra, attack.fps.value_or(clock.fps));
}

std::optional<HaltRange> halt_times_for(int ticks, bool poise_holds, const HitlagClock& clock) {
    const std::int64_t extra = poise_holds ? microseconds(clock.defense_halt_seconds) : 0;
    const auto longest = [&](int count) { return count * kUnitsInATick / thousandths(clock.fps) - extra; };
    if (longest(ticks) < 0) return std::nullopt;
    const std::int64_t shortest = ticks == 0 ? 0 : std::max<std::int64_t>(longest(ticks - 1) + 1, 0);
    return HaltRange{static_cast<double>(shortest) / 1e6, static_cast<double>(longest(ticks)) / 1e6};
}

ExtendedStatus extend_status(double seconds, const std::vector<Attack>& hits, bool poise_broken,
                             const HitlagClock& clock) {
    const double fps = clock.fps;
    const int ticks = ticks_covering(microseconds(seconds), fps);
    ExtendedStatus status{ticks, ticks, std::vector<int>(hits.size())};
    std::vector<size_t> order(hits.size());
    std::iota(order.begin(), order.end(), size_t{0});
    std::ranges::stable_sort(order, {}, [&](size_t i) { return hits[i].lands_at; });

    int halted_until = 0;
    for (const size_t i : order) {
        Attack hit = hits[i];
        hit.fps = fps;  // One status has one clock.
        if (hit.deployable) continue;
        int added = predict_ticks(hit, hit.poise_broken.value_or(poise_broken), clock);
        if (hit.lands_at) {
            const auto lands = static_cast<int>(std::lround(*hit.lands_at * fps));
            if (lands >= status.extended_ticks) continue;
            // Time that has already stopped cannot stop twice.
            added = std::max(lands + added - std::max(lands, halted_until), 0);
            halted_until = added > 0 ? std::max(lands, halted_until) + added : halted_until;
        }
        status.added[i] = added;
        status.extended_ticks += added;
    }
    return status;
}

}  // namespace framewise
