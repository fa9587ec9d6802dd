#include "model/network.h"

#include <algorithm>
#include <cmath>

#include "model/multiply.h"

namespace framewise {
namespace {

/// After the pooled values, the head is told whether it has a box, and the kind of freeze if that is given.
constexpr int kToldChannels = kColumnBlock;

/// Frames by which pooling waits, so that it attends to a stop's place during the swing before it too.
constexpr int kForesight = 8;

Network build_network() {
    using enum Layer::Kind;
    Stack trunk({{Input, kCellSignals},
                 {Rectified, 32, 1},
                 {Halving},
                 {Rectified, 32, 1},
                 {Rectified, 32, 2, true},  // 4: each 2 x 2 cells
                 {Halving},
                 {Rectified, 48, 1, true},
                 {Rectified, 48, 2},
                 {Rectified, 48, 4, true},  // 8: each 4 x 4
                 {Halving},
                 {Rectified, 64, 1, true},
                 {Rectified, 64, 8, true},
                 {Rectified, 64, 1},  // 12: each 8 x 8
                 {.kind = Linear, .channels = kColumnBlock, .input = 4},
                 {.kind = Linear, .channels = kColumnBlock, .input = 12}},
                0);
    const std::vector<size_t> pooled{4, 8, 12};
    const std::vector<size_t> boxed{4, 8};
    int channels = kToldChannels;
    for (const std::vector<size_t>& layers : {pooled, boxed}) {
        for (const size_t layer : layers) channels += trunk.layers[layer].channels;
    }
    std::vector<Layer> head{{Input, channels}, {Rectified, 64}};
    for (const int gap : {1, 2, 4, 8, 16, 2, 1}) head.push_back({Rectified, 64, gap});
    head.push_back({Linear, kColumnBlock});
    const size_t after_trunk = trunk.blocks.back().end();
    return {std::move(trunk), Stack(head, after_trunk), 13, 14, pooled, boxed};
}

/// Calls `visit(row, column, share)` for the cells of a layer that a box lies on. The shares add up to 1.
template <typename Visit>
void for_cells_under(const Box& box, const Planes& layer, const Planes& input, Visit visit) {
    const double side = std::exp2(std::round(std::log2(1.0 * input.columns / layer.columns)));
    const auto shares = [&](double from, double size, int count) {
        std::vector<float> along(static_cast<size_t>(count));
        const double low = std::clamp(from / side, 0.0, count - 0.5);
        const double high = std::clamp((from + size) / side, low + 0.5, 1.0 * count);
        for (int i = 0; i < count; ++i) {
            const double overlap = std::min(high, i + 1.0) - std::max(low, 1.0 * i);
            along[static_cast<size_t>(i)] = static_cast<float>(std::max(overlap, 0.0) / (high - low));
        }
        return along;
    };
    const std::vector<float> down = shares(box.y, box.height, layer.rows);
    const std::vector<float> across = shares(box.x, box.width, layer.columns);
    for (int row = 0; row < layer.rows; ++row) {
        for (int column = 0; column < layer.columns; ++column) {
            const float share = down[static_cast<size_t>(row)] * across[static_cast<size_t>(column)];
            if (share > 0) visit(row, column, share);
        }
    }
}

/// Frames from the input to the head.
int pooling_delay() {
    return hitlag_network().trunk.delays.back() + kForesight;
}

void add_scaled(const float* values, float share, int count, float* sum) {
    for (int i = 0; i < count; ++i) sum[i] += share * values[i];
}

}  // namespace

const Network& hitlag_network() {
    static const Network network = build_network();
    return network;
}

void NetworkRun::start(std::span<const float> weights, const Setup& setup) {
    const Network& network = hitlag_network();
    weights_ = weights;
    setup_ = setup;
    frames_ = steps_ = 0;
    boxes_.clear();
    scenery_ = {};
    attention_ = {};
    attended_.resize(static_cast<size_t>(setup.kept_frames));
    std::vector<int> kept(network.trunk.layers.size(), setup.kept_frames);
    // What is read beside the last layer's frame has to wait for it.
    std::vector<size_t> waiting = network.pooled;
    waiting.insert(waiting.end(), {network.bodies, network.places});
    for (const size_t layer : waiting)
        kept[layer] = std::max(kept[layer], pooling_delay() - network.trunk.delays[layer] + 1);
    trunk.start(network.trunk, setup.rows, setup.columns, kept);
    heads.resize(setup.actors + 1);
    for (StackRun& head : heads)
        head.start(network.head, 1, 1, std::vector(network.head.layers.size(), setup.kept_frames));
}

void NetworkRun::push(const ChangeGrid& grid, std::vector<Box> boxes) {
    constexpr float kUnit = 1.0F / 48;  // Brings the signals to about 1.
    const std::ptrdiff_t length = std::ptrdiff_t{grid.columns} * kCellSignals;
    for (int row = 0; row < grid.rows; ++row) {
        const auto first = grid.signals.begin() + row * length;
        std::transform(first, first + length, trunk.outputs[0].at(frames_, row),
                       [](std::int8_t signal) { return static_cast<float>(signal) * kUnit; });
    }
    scenery_.apply(grid, frames_, trunk.outputs[0]);
    boxes_.push_back(std::move(boxes));
    if (std::ssize(boxes_) > setup_.kept_frames + pooling_delay()) boxes_.pop_front();
    ++frames_;
    step();
}

bool NetworkRun::drain() {
    if (steps_ >= frames_ + pooling_delay() + hitlag_network().head.delays.back()) return false;
    step();
    return true;
}

void NetworkRun::step() {
    trunk.advance(weights_, steps_, frames_);
    const int due = steps_++ - pooling_delay();
    if (const int ahead = due + kForesight; ahead >= 0 && ahead < frames_)
        attention_.note(trunk.outputs[hitlag_network().places], ahead, kHeld);
    if (trunk_frame() >= 0) pool(due);
    for (StackRun& head : heads) head.advance(weights_, due, frames_);
}

int NetworkRun::trunk_frame() const {
    const int frame = steps_ - 1 - pooling_delay();
    return frame < frames_ ? frame : -1;
}

int NetworkRun::head_frame() const {
    return steps_ - 1 - pooling_delay() - hitlag_network().head.delays.back();
}

StopOdds NetworkRun::odds(size_t view, int frame) const {
    const float* out = heads[view].outputs.back().at(frame);
    return {out[kHeld],       out[kFirstHeld],
            out[kMovesAgain], {out[kFirstFreeze], out[kFirstFreeze + 1], out[kFirstFreeze + 2]},
            out[kSpark],      out[kShake]};
}

const Box& NetworkRun::box_of(size_t view, int frame) const {
    return boxes_[boxes_.size() - static_cast<size_t>(frames_ - frame)][view - 1];
}

void NetworkRun::pool(int frame) {
    attended_[static_cast<size_t>(frame) % attended_.size()] = attention_;
    const std::span<float> shared = heads[0].outputs[0].whole(frame);
    std::ranges::fill(shared, 0.0F);
    float* largest = shared.data();
    for (const size_t layer : hitlag_network().pooled) {
        const Planes& planes = trunk.outputs[layer];
        attention_.for_cells(planes, [&](int row, int column, float share) {
            const float* cell = planes.at(frame, row, column);
            for (int c = 0, n = planes.channels; c < n; ++c) largest[c] = std::max(largest[c], share * cell[c]);
        });
        largest += planes.channels;
    }
    if (setup_.freeze) shared.last(kToldChannels)[1 + static_cast<size_t>(*setup_.freeze)] = 1;
    for (size_t view = 1; view < heads.size(); ++view) {
        float* mean = heads[view].outputs[0].at(frame);
        std::ranges::copy(shared, mean);
        mean += largest - shared.data();
        for (const size_t layer : hitlag_network().boxed) {
            const Planes& planes = trunk.outputs[layer];
            for_cells_under(box_of(view, frame), planes, trunk.outputs[0], [&](int row, int column, float share) {
                add_scaled(planes.at(frame, row, column), share, planes.channels, mean);
            });
            mean += planes.channels;
        }
        *mean = 1;
    }
}

void NetworkRun::unpool(int frame) {
    int channel = 0;
    for (const size_t layer : hitlag_network().pooled) {
        const Planes& planes = trunk.outputs[layer];
        const float* largest = heads[0].outputs[0].at(frame) + channel;
        std::vector<float> unsent(static_cast<size_t>(planes.channels));
        for (const StackRun& head : heads)
            add_scaled(head.slopes[0].at(frame) + channel, 1, planes.channels, unsent.data());
        attended_[static_cast<size_t>(frame)].for_cells(planes, [&](int row, int column, float share) {
            const float* cell = planes.at(frame, row, column);
            float* slopes = trunk.slopes[layer].at(frame, row, column);
            for (size_t c = 0; c < unsent.size(); ++c) {
                const float sent = share * cell[c] == largest[c] ? unsent[c] : 0;
                slopes[c] += share * sent;
                unsent[c] -= sent;
            }
        });
        channel += planes.channels;
    }
    for (const size_t layer : hitlag_network().boxed) {
        Planes& planes = trunk.slopes[layer];
        for (size_t view = 1; view < heads.size(); ++view) {
            const float* slope = heads[view].slopes[0].at(frame) + channel;
            for_cells_under(box_of(view, frame), planes, trunk.outputs[0], [&](int row, int column, float share) {
                add_scaled(slope, share, planes.channels, planes.at(frame, row, column));
            });
        }
        channel += planes.channels;
    }
}

void NetworkRun::start_slopes() {
    trunk.start_slopes(frames_);
    for (StackRun& head : heads) head.start_slopes(frames_);
}

void NetworkRun::add_gradient(size_t first_layer, std::span<float> gradient) {
    for (StackRun& head : heads) head.add_gradient(weights_, frames_, 1, gradient);
    for (int frame = 0; frame < frames_; ++frame) unpool(frame);
    trunk.add_gradient(weights_, frames_, first_layer, gradient);
}

}  // namespace framewise
