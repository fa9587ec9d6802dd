#include "measure/hitlag/contact.h"

#include <algorithm>
#include <cmath>

namespace framewise {
namespace {

// Areas, in the subject's height squared.
constexpr double kSureFlash = 0.025;
constexpr double kSureSpark = 0.01;
constexpr double kSureJolt = 0.04;

/// Something bright and in rare colours appears. Either alone is common: a limb is bright, and scenery scrolls in.
Impact impact_at(const PoseSignal& signal, size_t i) {
    const double rare = std::max(signal[i].rare_colour, signal[i + 1].rare_colour);
    return {i, std::sqrt(rare * signal[i].glare) / kSureFlash, rare / kSureSpark};
}

/// The victim is knocked one way and back within the hold's first pictures. A charge's flicker goes on outside it.
double jolt_in(const PoseSignal& signal, size_t start, size_t end) {
    const auto most_shaken = [&](size_t from, size_t to) {
        double area = 0;
        for (size_t i = from; i < std::min(to, signal.size()); ++i) {
            if (signal[i].shaken > 0.2 * signal[i].changed_wide) area = std::max<double>(area, signal[i].shaken);
        }
        return area;
    };
    const double outside =
        std::max(most_shaken(std::max<size_t>(start, 5) - 5, start), most_shaken(start + 6, end + 5));
    return (most_shaken(start + 1, std::min(end, start + 4)) - outside / 2) / kSureJolt;
}

/// A charging body blinks every few pictures, which looks like a row of flashes with holds between them.
bool is_amid_flicker(const PoseSignal& signal, size_t start, size_t end) {
    constexpr size_t kLook = 12;
    int blinks = 0;
    for (size_t i = std::max(start, kLook) - kLook; i < std::min(end + kLook, signal.size()); ++i) {
        const bool is_outside = i + 1 < start || i > end;
        blinks +=
            int{is_outside && signal[i].shaken > kSureJolt / 2 && signal[i].shaken > 0.35 * signal[i].changed_wide};
    }
    return blinks >= 3;
}

}  // namespace

std::vector<Impact> find_impacts(const PoseSignal& signal) {
    std::vector<Impact> impacts;
    for (size_t i = 2; i + 3 < signal.size(); ++i) {
        const Impact here = impact_at(signal, i);
        // A trail leads up to a hit and the spark grows on after it; the hit is the peak.
        const double beside = std::max(impact_at(signal, i - 1).flash, impact_at(signal, i + 1).flash);
        const bool is_outshone = beside >= 1 && beside > here.flash;
        if (!is_outshone && std::max(here.flash, here.spark) >= 0.6) impacts.push_back(here);
    }
    return impacts;
}

std::pair<double, std::string_view> contact_of(const PoseSignal& signal, const Impact& impact, size_t start,
                                               size_t end) {
    // One or two still pictures are common in any animation, so they need a larger flash.
    const auto pictures = static_cast<double>(end - start);
    // So does a dead stop, which any sprite or looping pose makes.
    const bool dead_stop =
        signal.step(start) <= -1 && signal.median_of(&SubjectChange::stillest_motion, start, end) <= kDeadStill;
    const std::pair<double, std::string_view> flash{impact.flash / std::max(dead_stop ? 2.0 : 1.0, 9 - 3 * pictures),
                                                    kFlashSign};
    if (is_amid_flicker(signal, start, end) && signal.median_of(&SubjectChange::changed_near, start, end) < kBusyView) {
        return {flash.first / 2, flash.second};
    }
    if (pictures < 3 || !dead_stop) return flash;

    // A sprite's spark is small, and its stop is dead.
    const double spark = std::max(impact.spark, impact_at(signal, start).spark);
    const double jolt = jolt_in(signal, start, end);

    const double reaction = std::min<double>(signal[start].new_colour, signal[start].rare_colour) / kSureSpark;
    return std::max(
        {flash,
         {std::min({1.15 * std::sqrt(spark * std::max(jolt, 0.0)), 1.6 * spark, 1.5 * jolt}), "a spark and a jolt"},
         {signal.is_all_still(start, end) ? reaction : std::min(reaction, 0.9), "a change beside a dead stop"}});
}

}  // namespace framewise
