// Turns a cue's levels into the spans in which it is active. A turn is found with hysteresis, and then traced back to
// the first frame of its fade.
#pragma once

#include "measure/count/footage.h"

namespace framewise {

/// A level is 0 at the look that a turn leaves, and 1 at the one that it goes to.
struct CueSpanOptions {
    /// The level must come this near the other look to make a turn, so that one which hovers between makes none.
    float hysteresis = 0.35F;
    /// A step of the level under this is a look at rest.
    double settled_step = 0.05;
    /// The new look has settled once it rests above this level. A flash behind the element only passes through.
    double settled_level = 0.8;
    /// A look that does not stay still counts if it reached this level,
    double brief_level = 0.9;
    /// from noise of under this share of a settled step.
    double brief_noise_share = 0.2;
    /// Frames before a turn that its noise is measured over.
    size_t noise_frames = 12;
    /// Frames before it that give the level which it left. Few, since the backdrop drifts.
    size_t plateau_frames = 3;
    /// A fade goes on while its steps are over this share of its steepest.
    double fade_step_share = 1.0 / 3;
    /// Frames. Anything slower is the world drifting behind the element.
    size_t longest_fade = 30;
    /// Frames. The blurred start of a shorter fade is sure to one frame, and of a longer one to two.
    size_t short_fade = 6;
    /// Noise in the level under which the backdrop is still.
    double still_backdrop = 0.0015;
    /// A fade's first frame has gone this share of a mean step. Over a moving backdrop, compression leaks up to half a
    /// step into the frame before.
    double first_step = 0.55;
    /// The same over a still backdrop, where it leaks next to none.
    double first_step_if_still = 0.2;
    /// With this share of a mean step, and next to none before it, the first frame is sure.
    double clear_step = 0.7;
    /// A smaller change of level is never a fade's start.
    double faintest_step = 0.02;
    /// A fade whose mean step is under this many times the noise is doubtful.
    double steps_per_noise = 5;
};

/// When the element is active. Each turn is on the first frame of its fade, whichever way that goes.
[[nodiscard]] std::vector<CueSpan> find_spans(const CueSeries& series, const CueSpanOptions& options = {});

/// Applies one correction. A span that is set replaces those that it overlaps. False for a strike that meets no span.
bool correct_spans(std::vector<CueSpan>& spans, const Correction& correction);

/// The same for onsets or cuts. One is set at the correction's start, in place of any up to its end.
bool correct_turns(std::vector<Turn>& turns, const Correction& correction);

}  // namespace framewise
