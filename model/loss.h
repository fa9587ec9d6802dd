// How wrong the model is about an example, and which way each weight would make it less so.
#pragma once

#include <span>

#include "model/example.h"
#include "model/network.h"

namespace framewise {

/// Each answer's share of the loss, which is cross-entropy. Whether a frame is held counts 1.
struct LossOptions {
    float ends = 3;       ///< They are few, and the count rests on them.
    float signs = 0.15F;  ///< The kind of freeze, the spark and the shake, on each held frame.
    float bodies = 0.2F;  ///< Each `BodyOutput`, as a mean over the picture.
    float places = 1.5F;  ///< The trunk's own `FrameOutput`, likewise.
    /// Frames at each end of an example that count for nothing, as does a short stop that reaches them.
    int margin = 3;
    size_t first_layer = 1;  ///< Of the trunk. Those before it get no gradient.
};

struct Loss {
    double frames = 0;  ///< Of the head's answers, for a frame.
    double cells = 0;   ///< Of the trunk's.
};

/// Runs the model on the example, and adds the loss's gradient. `run` is only room to work in.
Loss add_loss_gradient(std::span<const float> weights, const Example& example, const LossOptions& options,
                       NetworkRun& run, std::span<float> gradient);

}  // namespace framewise
