// The hitlag model. A trunk looks at the cells of each frame, at ever coarser grids. What it finds is pooled over the
// fight, and over an actor's box, and a head then reads that along time and gives each frame's odds.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "core/signals/stop_series.h"
#include "model/attention.h"

namespace framewise {

/// What the trunk says of each 2 x 2 cells. Rendered fights know these, which teaches far faster than one answer a
/// frame.
enum BodyOutput : std::uint8_t { kBodyIsHere, kBodyMoved, kEffectIsHere, kBodyIsHalted, kBodyOutputs };
/// The head's channels. The trunk gives the first three too, for each 8 x 8 cells.
enum FrameOutput : std::uint8_t {
    kHeld,
    kFirstHeld,
    kMovesAgain,
    kFirstFreeze,
    kSpark = kFirstFreeze + kFreezeNames.size(),
    kShake,
};

struct Network {
    Stack trunk;
    Stack head;
    size_t bodies = 0;           ///< The trunk's layer of `BodyOutput`.
    size_t places = 0;           ///< Its layer of `FrameOutput`.
    std::vector<size_t> pooled;  ///< Its layers whose largest value in the fight goes to the head,
    std::vector<size_t> boxed;   ///< and those whose mean in the actor's box does.

    [[nodiscard]] size_t weight_count() const { return head.blocks.back().end(); }
};

[[nodiscard]] const Network& hitlag_network();

/// The network at work on one recording. A view is the fight as a whole, which is the first, or one actor.
class NetworkRun {
public:
    struct Setup {
        int rows = 0;
        int columns = 0;
        size_t actors = 0;
        std::optional<Freeze> freeze{};
        int kept_frames = 1;  ///< All of them, for a gradient.
    };

    /// The weights have to outlast the run.
    void start(std::span<const float> weights, const Setup& setup);
    /// The next frame. `boxes` has each actor's, in cells.
    void push(const ChangeGrid& grid, std::vector<Box> boxes);
    /// After the last frame, moves on by one step. False once all odds are known.
    bool drain();

    /// The frame that the last step completed in the trunk, and in the head. It is under 0 for none.
    [[nodiscard]] int trunk_frame() const;
    [[nodiscard]] int head_frame() const;
    [[nodiscard]] StopOdds odds(size_t view, int frame) const;

    void start_slopes();
    /// The trunk's layers before `first_layer` are left as they are.
    void add_gradient(size_t first_layer, std::span<float> gradient);

    StackRun trunk;
    std::vector<StackRun> heads;

private:
    void step();
    void pool(int frame);
    void unpool(int frame);
    [[nodiscard]] const Box& box_of(size_t view, int frame) const;

    std::span<const float> weights_;
    Setup setup_;
    int frames_ = 0;
    int steps_ = 0;
    SceneryMask scenery_;
    Attention attention_;
    std::vector<Attention> attended_;     ///< What that was for each frame that is kept.
    std::deque<std::vector<Box>> boxes_;  ///< Of the latest frames.
};

}  // namespace framewise
