// Fits the model's weights to examples by gradient descent. A layer's matrix is moved by Muon, which evens out the
// singular values of its momentum. Biases and the output layers are moved by Adam.
#pragma once

#include <functional>
#include <vector>

#include "model/loss.h"

namespace framewise {

struct FitOptions {
    int steps = 0;
    int examples_a_step = 4;
    /// About five times the distance that a weight moves in a step, at first. It falls to nothing by the last.
    float rate = 0.004F;
    float warming_share = 0.03F;  ///< Of the steps, over which the rate rises from nothing.
    float cooling_share = 0.7F;   ///< And over which it falls.
    float momentum = 0.9F;
    float decay = 0.03F;  ///< The share of a weight that is taken off it in a step, over the rate.
    int threads = 2;      ///< The weights come out the same with any number.
    LossOptions loss{};
    std::function<void(int step, const Loss& mean)> report{};
};

/// Weights to start from.
[[nodiscard]] std::vector<float> random_weights(unsigned seed);

/// `example` gives the example of that number, and is called from several threads.
void fit(std::vector<float>& weights, const std::function<Example(unsigned)>& example, const FitOptions& options);

}  // namespace framewise
