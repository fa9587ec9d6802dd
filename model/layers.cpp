#include "model/layers.h"

#include <algorithm>
#include <functional>

#include "model/multiply.h"

namespace framewise {
namespace {

struct Tap {
    int frames = 0;
    int rows = 0;
    int columns = 0;
};

std::vector<Tap> taps_of(const Layer& layer) {
    if (layer.kind == Layer::Kind::Input || layer.kind == Layer::Kind::Halving) return {};
    std::vector<Tap> taps{{}, {-layer.gap}, {layer.gap}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
    if (!layer.has_neighbours) taps.resize(3);
    if (layer.gap == 0) taps.erase(taps.begin() + 1, taps.begin() + 3);
    return taps;
}

bool is_residual(const Stack& stack, size_t layer) {
    return stack.layers[layer].kind == Layer::Kind::Rectified &&
           stack.layers[layer].channels == stack.layers[stack.source_of(layer)].channels;
}

void add_to(std::span<float> sum, const float* values) {
    std::transform(sum.begin(), sum.end(), values, sum.begin(), std::plus{});
}

void clear_where_cut(std::span<float> slopes, const float* rectified) {
    for (size_t i = 0; i < slopes.size(); ++i) slopes[i] *= rectified[i] > 0 ? 1.0F : 0.0F;
}

/// Rectified values are never under the border's zeros, so an odd last row or column needs no care.
void halve(const Planes& in, int frame, Planes& out) {
    for (int row = 0; row < out.rows; ++row) {
        for (int column = 0; column < out.columns; ++column) {
            const float* upper = in.at(frame, 2 * row, 2 * column);
            const float* lower = in.at(frame, 2 * row + 1, 2 * column);
            float* largest = out.at(frame, row, column);
            for (int c = 0, n = in.channels; c < n; ++c)
                largest[c] = std::max(std::max(upper[c], upper[n + c]), std::max(lower[c], lower[n + c]));
        }
    }
}

/// Each slope goes back to the cell that was the largest, and is shared where several were.
void unhalve(const Planes& in, const Planes& out, const Planes& out_slopes, int frame, Planes& in_slopes) {
    for (int row = 0; row < out.rows; ++row) {
        for (int column = 0; column < out.columns; ++column) {
            const float* upper = in.at(frame, 2 * row, 2 * column);
            const float* lower = in.at(frame, 2 * row + 1, 2 * column);
            float* upper_slopes = in_slopes.at(frame, 2 * row, 2 * column);
            float* lower_slopes = in_slopes.at(frame, 2 * row + 1, 2 * column);
            const float* largest = out.at(frame, row, column);
            const float* slope = out_slopes.at(frame, row, column);
#pragma GCC ivdep
            for (int c = 0, n = in.channels; c < n; ++c) {
                const auto won = [&](float value) { return value == largest[c] ? 1.0F : 0.0F; };
                const float winners = won(upper[c]) + won(upper[n + c]) + won(lower[c]) + won(lower[n + c]);
                const float share = largest[c] > 0 ? slope[c] / winners : 0;
                upper_slopes[c] += won(upper[c]) * share;
                upper_slopes[n + c] += won(upper[n + c]) * share;
                lower_slopes[c] += won(lower[c]) * share;
                lower_slopes[n + c] += won(lower[n + c]) * share;
            }
        }
    }
}

}  // namespace

Stack::Stack(std::vector<Layer> listed, size_t first_weight) : layers(std::move(listed)) {
    blocks.push_back({first_weight});
    delays.push_back(0);
    for (size_t i = 1; i < layers.size(); ++i) {
        const size_t source = source_of(i);
        const auto taps = static_cast<int>(taps_of(layers[i]).size());
        if (layers[i].kind == Layer::Kind::Halving) layers[i].channels = layers[source].channels;
        blocks.push_back({blocks.back().end(), taps * layers[source].channels, taps > 0 ? layers[i].channels : 0});
        delays.push_back(delays[source] + layers[i].gap);
    }
}

size_t Stack::source_of(size_t layer) const {
    return layers[layer].input < 0 ? layer - 1 : static_cast<size_t>(layers[layer].input);
}

void Planes::reshape(int row_count, int column_count, int channel_count, int frames) {
    rows = row_count;
    columns = column_count;
    channels = channel_count;
    frames_ = frames;
    values_.assign(index(frames - 1, rows + 1, 0), 0);
}

void Planes::clear_border(int frame) {
    for (int row = 0; row < rows; ++row) std::fill_n(at(frame, row, columns), channels, 0.0F);
}

void StackRun::start(const Stack& stack, int rows, int columns, const std::vector<int>& kept) {
    stack_ = &stack;
    std::vector<int> frames = kept;
    for (size_t i = 1; i < stack.layers.size(); ++i)
        frames[stack.source_of(i)] = std::max(frames[stack.source_of(i)], 2 * stack.layers[i].gap + 1);
    outputs.resize(stack.layers.size());
    outputs[0].reshape(rows, columns, stack.layers[0].channels, frames[0]);
    for (size_t i = 1; i < stack.layers.size(); ++i) {
        const Planes& in = outputs[stack.source_of(i)];
        const int step = stack.layers[i].kind == Layer::Kind::Halving ? 2 : 1;
        outputs[i].reshape((in.rows + step - 1) / step, (in.columns + step - 1) / step, stack.layers[i].channels,
                           frames[i]);
    }
}

void StackRun::advance(std::span<const float> weights, int step, int frames) {
    for (size_t i = 1; i < outputs.size(); ++i) {
        const int frame = step - stack_->delays[i];
        if (frame < 0 || frame >= frames) continue;
        if (stack_->layers[i].kind == Layer::Kind::Halving) {
            halve(outputs[stack_->source_of(i)], frame, outputs[i]);
        } else {
            mix(i, weights, frame, frames);
        }
    }
}

void StackRun::mix(size_t layer, std::span<const float> weights, int frame, int frames) {
    const Planes& in = outputs[stack_->source_of(layer)];
    Planes& out = outputs[layer];
    const WeightBlock& block = stack_->blocks[layer];
    const std::span<float> sums = out.whole(frame);
    const float* biases = &weights[block.biases()];
    for (float* cell = sums.data(); cell != sums.data() + sums.size(); cell += out.channels)
        std::copy_n(biases, out.channels, cell);
    if (is_residual(*stack_, layer)) add_to(sums, in.at(frame));

    std::vector<Factors> products;
    const float* matrix = &weights[block.first];
    for (const Tap& tap : taps_of(stack_->layers[layer])) {
        const int read = frame + tap.frames;
        if (read >= 0 && read < frames) products.push_back({in.at(read, tap.rows, tap.columns), matrix});
        matrix += std::ptrdiff_t{in.channels} * out.channels;
    }
    add_products(products, {out.run(), out.channels, in.channels}, sums.data());
    if (stack_->layers[layer].kind == Layer::Kind::Rectified) {
        for (float& sum : sums) sum = sum > 0 ? sum : 0;
    }
    out.clear_border(frame);
}

void StackRun::start_slopes(int frames) {
    slopes.resize(outputs.size());
    // A grid's first layer is data, which has no slope. A head's is passed on to the trunk.
    for (size_t i = outputs[0].channels % kColumnBlock == 0 ? 0 : 1; i < outputs.size(); ++i)
        slopes[i].reshape(outputs[i].rows, outputs[i].columns, outputs[i].channels, frames);
}

void StackRun::add_gradient(std::span<const float> weights, int frames, size_t first, std::span<float> gradient) {
    for (size_t i = outputs.size() - 1; i >= first; --i) {
        const size_t source = stack_->source_of(i);
        if (stack_->layers[i].kind == Layer::Kind::Halving) {
            for (int frame = 0; frame < frames; ++frame)
                unhalve(outputs[source], outputs[i], slopes[i], frame, slopes[source]);
            continue;
        }
        add_weight_gradient(i, frames, gradient);
        if (source >= first || (source == 0 && slopes[0].channels > 0)) add_input_slopes(i, weights, frames);
    }
}

/// Also takes the slopes back through the rectifier, which clears those of the border.
void StackRun::add_weight_gradient(size_t layer, int frames, std::span<float> gradient) {
    constexpr int kCellsAtOnce = 128;  // As many as stay in the fastest cache.
    const Planes& in = outputs[stack_->source_of(layer)];
    Planes& slope = slopes[layer];
    const WeightBlock& block = stack_->blocks[layer];
    const std::vector<Tap> taps = taps_of(stack_->layers[layer]);
    const int together = std::max(kCellsAtOnce / slope.run(), 1);
    std::vector<Factors> products;
    for (int from = 0; from < frames; from += together) {
        const int to = std::min(from + together, frames);
        for (int frame = from; frame < to; ++frame) {
            const std::span<float> values = slope.whole(frame);
            if (stack_->layers[layer].kind == Layer::Kind::Rectified) clear_where_cut(values, outputs[layer].at(frame));
            for (size_t cell = 0; cell < values.size(); cell += static_cast<size_t>(block.columns))
                add_to(gradient.subspan(block.biases(), static_cast<size_t>(block.columns)), &values[cell]);
        }
        float* matrix = &gradient[block.first];
        for (const Tap& tap : taps) {
            products.clear();
            for (int frame = std::max(from, -tap.frames); frame < std::min(to, frames - tap.frames); ++frame)
                products.push_back({in.at(frame + tap.frames, tap.rows, tap.columns), slope.at(frame)});
            add_products(products, {in.channels, slope.channels, slope.run(), true}, matrix);
            matrix += std::ptrdiff_t{in.channels} * slope.channels;
        }
    }
}

void StackRun::add_input_slopes(size_t layer, std::span<const float> weights, int frames) {
    const Planes& out = slopes[layer];
    Planes& in = slopes[stack_->source_of(layer)];
    const std::vector<Tap> taps = taps_of(stack_->layers[layer]);
    const auto ins = static_cast<size_t>(in.channels);
    const auto outs = static_cast<size_t>(out.channels);
    std::vector<float> transposed(taps.size() * ins * outs);
    for (size_t row = 0; row < taps.size() * ins; ++row) {
        for (size_t column = 0; column < outs; ++column) {
            transposed[(row / ins * outs + column) * ins + row % ins] =
                weights[stack_->blocks[layer].first + row * outs + column];
        }
    }
    std::vector<Factors> products;
    for (int frame = 0; frame < frames; ++frame) {
        products.clear();
        for (size_t t = 0; t < taps.size(); ++t) {
            const int read = frame - taps[t].frames;
            if (read >= 0 && read < frames)
                products.push_back({out.at(read, -taps[t].rows, -taps[t].columns), &transposed[t * ins * outs]});
        }
        add_products(products, {in.run(), in.channels, out.channels}, in.at(frame));
        if (is_residual(*stack_, layer)) add_to(in.whole(frame), out.at(frame));
    }
}

}  // namespace framewise
