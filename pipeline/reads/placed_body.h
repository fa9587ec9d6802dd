// What the motion and stretches reads share: the camera is solved, and the body placed, once for a recording.
#pragma once

#include "measure/motion/stretch_match.h"
#include "pipeline/reads/action_read.h"

namespace framewise {

/// A read of the body's path.
struct PathRead : ActionRead {
    bool finds_its_frames = false;

    void request(const Spec& spec, Needs& needs) const override;
};

struct PlacedBody {
    SubjectView view{};
    /// The best, then one for each of the camera's alternatives. Or one that says why there is none.
    std::vector<Placement> placements{};
    std::map<const PathRead*, MatchedFrames> frames{};  ///< Of each read that has an action.
    bool is_lens_assumed = false;
};

/// Fills the recording's `PlacedBody`, and its movement's camera, body and stretches.
void place_body(DecodedPass& pass, Recording& recording);

/// Names the keys of the world that the spec gives, and that its way of finding the scale does not use.
void warn_of_unused_world(const SpecLayers& layers, Spec& spec);

/// The keys at the top of a spec that these reads use.
[[nodiscard]] std::vector<std::string> world_keys();

}  // namespace framewise
