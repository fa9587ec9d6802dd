#include "measure/count/cuts.h"

#include <algorithm>

namespace framewise {
namespace {

/// Unrelated pictures still match a little somewhere nearby, so they come out between these and 1.
constexpr float kUnrelated = 0.5F;
constexpr float kSurelyUnrelated = 0.58F;
/// How much less alike than the picture before it a cut is. A fast pan builds up; a new shot may start with one.
constexpr float kLeastLead = 0.3F;
/// A sure cut has this lead over each of these many pictures before it.
constexpr float kSureLead = 0.4F;
constexpr size_t kCalmPictures = 4;

}  // namespace

std::vector<Turn> find_cuts(const std::vector<WorldChange>& world, const Timeline& timeline) {
    const std::vector<Moment>& moments = timeline.moments;
    const auto unlikeness = [&](size_t i) { return world[static_cast<size_t>(moments[i].frame)].unlikeness; };
    std::vector<Turn> cuts;
    for (size_t i = 1; i < moments.size(); ++i) {
        const float lead = unlikeness(i) - unlikeness(i - 1);
        if (unlikeness(i) < kUnrelated || lead < kLeastLead) continue;
        float lately = 0;
        for (size_t j = i - std::min(i, kCalmPictures); j < i; ++j) lately = std::max(lately, unlikeness(j));
        const bool is_sure = unlikeness(i) >= kSurelyUnrelated && unlikeness(i) - lately >= kSureLead;
        cuts.push_back({moments[i].frame, is_sure ? "" : "it may be a fast pan or an effect"});
    }
    return cuts;
}

}  // namespace framewise
