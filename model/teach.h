// Teaches the model one game, by a short run of gradient descent on recordings that a person has been through.
#pragma once

#include <vector>

#include "core/progress.h"
#include "model/example.h"
#include "model/hitlag_model.h"

namespace framewise {

struct TeachOptions {
    /// The same however long the lesson is, so that it always ends within the minute.
    int steps = 60;
    int examples_a_step = 4;
    float rate = 0.001F;
    /// Frames in an example: a stop, and the swing before and after it.
    int frames = 48;
    /// Cells in an example, at most. A larger picture is cut down about the actor.
    int cells = 1100;
    /// The share of examples that are placed on a stop. The others fall anywhere, and teach what is none.
    double on_a_stop = 0.6;
    /// The share of stops that are made longer or shorter.
    double resized = 0.5;
    /// The trunk's first layer that is fitted.
    size_t first_layer = 3;
    int threads = 2;
    Progress progress{};
};

/// A part of a recording, as the seed picks it.
[[nodiscard]] Example random_excerpt(const Example& whole, unsigned seed, const TeachOptions& options);

[[nodiscard]] HitlagModel teach(const HitlagModel& model, const std::vector<Example>& lessons,
                                const TeachOptions& options = {});

}  // namespace framewise
