#include "model/loss.h"

#include <algorithm>
#include <cmath>

namespace framewise {
namespace {

/// One cell's log-odds, and where the slopes of its answers go.
struct Answers {
    const float* odds;
    float* slopes;

    [[nodiscard]] double judge(size_t channel, bool truth, float weight) const {
        const float chance = 1 / (1 + std::exp(-std::clamp(odds[channel], -25.0F, 25.0F)));
        slopes[channel] = weight * (chance - (truth ? 1.0F : 0.0F));
        return -weight * std::log(std::max(truth ? chance : 1 - chance, 1e-7F));
    }
};

Answers answers_at(StackRun& run, size_t layer, int frame, int row = 0, int column = 0) {
    return {run.outputs[layer].at(frame, row, column), run.slopes[layer].at(frame, row, column)};
}

struct FrameTruth {
    const KnownStop* stop = nullptr;  ///< That holds it.
    bool is_first = false;
    bool moves_again = false;
    bool counts = true;
};

FrameTruth truth_on(int frame, const KnownView& view, int frames, int margin) {
    constexpr int kLeastOfACutStop = 15;  // Frames. A long stop seldom fits in an example.
    FrameTruth truth{.counts = frame >= margin && frame < frames - margin};
    for (const KnownStop& stop : view.stops) {
        const auto [start, end] = stop.frames;
        if (frame < start || frame > end) continue;
        if (frame < end) truth.stop = &stop;
        truth.is_first |= frame == start;
        truth.moves_again |= frame == end;
        const bool is_whole = start >= margin && end < frames - margin;
        truth.counts &= is_whole || std::min(end, frames) - std::max(start, 0) > kLeastOfACutStop;
    }
    return truth;
}

double judge_frame(const Answers& answers, const FrameTruth& truth, const Example& example, float unit,
                   const LossOptions& options) {
    double loss = answers.judge(kHeld, truth.stop != nullptr, unit) +
                  answers.judge(kFirstHeld, truth.is_first, unit * options.ends) +
                  answers.judge(kMovesAgain, truth.moves_again, unit * options.ends);
    if (truth.stop == nullptr) return loss;
    const float weight = unit * options.signs;
    for (size_t kind = 0; example.freeze && kind < kFreezeNames.size(); ++kind)
        loss += answers.judge(kFirstFreeze + kind, kind == static_cast<size_t>(*example.freeze), weight);
    if (truth.stop->spark) loss += answers.judge(kSpark, *truth.stop->spark, weight);
    if (truth.stop->shake) loss += answers.judge(kShake, *truth.stop->shake, weight);
    return loss;
}

double judge_bodies(StackRun& trunk, const std::vector<std::uint8_t>& bodies, int frame, float weight) {
    const size_t layer = hitlag_network().bodies;
    const int columns = trunk.outputs[layer].columns;
    const float share = weight / static_cast<float>(bodies.size());
    double loss = 0;
    for (int cell = 0; cell < std::ssize(bodies); ++cell) {
        const Answers answers = answers_at(trunk, layer, frame, cell / columns, cell % columns);
        for (size_t bit = 0; bit < kBodyOutputs; ++bit)
            loss += answers.judge(bit, (bodies[static_cast<size_t>(cell)] >> bit & 1) != 0, share);
    }
    return loss;
}

/// A place has the frame's truth if a halted body is in it.
double judge_places(StackRun& trunk, const Example& example, int frame, const FrameTruth& truth, float weight,
                    const LossOptions& options) {
    constexpr int kBodyCellsAPlace = 4;
    const Network& network = hitlag_network();
    const int columns = trunk.outputs[network.places].columns;
    const int body_columns = trunk.outputs[network.bodies].columns;
    std::vector<bool> is_halted(static_cast<size_t>(trunk.outputs[network.places].rows) * static_cast<size_t>(columns));
    const std::vector<std::uint8_t>& bodies =
        example.bodies[static_cast<size_t>(truth.moves_again ? frame - 1 : frame)];
    for (int cell = 0; cell < std::ssize(bodies); ++cell) {
        const int place = cell / body_columns / kBodyCellsAPlace * columns + cell % body_columns / kBodyCellsAPlace;
        if ((bodies[static_cast<size_t>(cell)] >> kBodyIsHalted & 1) != 0) is_halted[static_cast<size_t>(place)] = true;
    }
    const float share = weight / static_cast<float>(is_halted.size());
    double loss = 0;
    for (int place = 0; place < std::ssize(is_halted); ++place) {
        const Answers answers = answers_at(trunk, network.places, frame, place / columns, place % columns);
        const bool is_here = is_halted[static_cast<size_t>(place)];
        loss += answers.judge(kHeld, is_here && truth.stop != nullptr, share) +
                answers.judge(kFirstHeld, is_here && truth.is_first, share * options.ends) +
                answers.judge(kMovesAgain, is_here && truth.moves_again, share * options.ends);
    }
    return loss;
}

void run_through(std::span<const float> weights, const Example& example, NetworkRun& run) {
    run.start(weights, {example.grids.front().rows, example.grids.front().columns, example.views.size() - 1,
                        example.told_freeze(), example.frames()});
    for (size_t frame = 0; frame < example.grids.size(); ++frame)
        run.push(example.grids[frame], example.boxes_on(frame));
    while (run.drain()) {
    }
}

}  // namespace

Loss add_loss_gradient(std::span<const float> weights, const Example& example, const LossOptions& options,
                       NetworkRun& run, std::span<float> gradient) {
    run_through(weights, example, run);
    run.start_slopes();
    const float unit = 1 / static_cast<float>(example.frames());
    const float view_unit = unit / static_cast<float>(example.views.size());
    Loss loss;
    for (int frame = 0; frame < example.frames(); ++frame) {
        for (size_t view = 0; view < example.views.size(); ++view) {
            const FrameTruth truth = truth_on(frame, example.views[view], example.frames(), options.margin);
            if (!truth.counts) continue;
            StackRun& head = run.heads[view];
            loss.frames +=
                judge_frame(answers_at(head, head.outputs.size() - 1, frame), truth, example, view_unit, options);
            if (view > 0 || example.bodies.empty()) continue;
            loss.cells +=
                judge_bodies(run.trunk, example.bodies[static_cast<size_t>(frame)], frame, unit * options.bodies) +
                judge_places(run.trunk, example, frame, truth, unit * options.places, options);
        }
    }
    run.add_gradient(options.first_layer, gradient);
    return loss;
}

}  // namespace framewise
