// Finds a video's cuts, from how unlike each picture is to the one before.
#pragma once

#include "measure/count/footage.h"

namespace framewise {

/// Unlikeness is 0 for the same picture, and near 1 for an unrelated one.
struct CutOptions {
    /// The least unlikeness of a cut. Unrelated pictures still match a little somewhere nearby.
    float unrelated = 0.5F;
    /// The least of a sure one.
    float surely_unrelated = 0.58F;
    /// How much more unlikeness a cut has than the picture before it. A fast pan builds up gradually.
    float least_lead = 0.3F;
    /// A sure cut has this much more than each of the last few pictures.
    float sure_lead = 0.4F;
    /// How many those are: enough to see a pan or an effect begin.
    size_t calm_pictures = 4;
};

/// The first frame of each new shot. One that may be a fast pan or an effect has a doubt.
[[nodiscard]] std::vector<Turn> find_cuts(const std::vector<WorldChange>& world, const Timeline& timeline,
                                          const CutOptions& options = {});

}  // namespace framewise
