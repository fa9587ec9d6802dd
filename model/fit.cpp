#include "model/fit.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "model/multiply.h"
#include "model/share_out.h"

namespace framewise {
namespace {

/// A layer that is fitted.
struct Part {
    WeightBlock block;
    bool is_output = false;
    bool is_in_head = false;
    size_t source = 0;
};

std::vector<Part> parts_from(size_t first_layer) {
    std::vector<Part> parts;
    const Network& network = hitlag_network();
    for (const auto& [stack, first] : {std::pair{&network.trunk, first_layer}, {&network.head, 1}}) {
        for (size_t i = first; i < stack->layers.size(); ++i) {
            if (stack->blocks[i].rows == 0) continue;
            parts.push_back({stack->blocks[i], stack->layers[i].kind == Layer::Kind::Linear, stack == &network.head,
                             stack->source_of(i)});
        }
    }
    return parts;
}

/// Of each channel that the layer reads, over a sample of the frames.
std::vector<float> mean_input(const Part& part, const NetworkRun& run, int frames) {
    constexpr int kStride = 8;
    std::vector<float> sums;
    float cells = 0;
    for (int frame = 0; frame < frames; frame += kStride) {
        const auto view = static_cast<size_t>(frame / kStride) % run.heads.size();
        const Planes& planes = (part.is_in_head ? run.heads[view] : run.trunk).outputs[part.source];
        sums.resize(static_cast<size_t>(planes.channels));
        const float* values = planes.at(frame);
        for (int cell = 0; cell < planes.run(); ++cell) {
            for (float& sum : sums) sum += *values++;
        }
        cells += static_cast<float>(planes.rows * planes.columns);
    }
    for (float& sum : sums) sum /= cells;
    return sums;
}

float length_of(const std::vector<float>& values) {
    return static_cast<float>(std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 1e-20)));
}

void scale(std::vector<float>& values, float factor) {
    for (float& value : values) value *= factor;
}

/// Newton-Schulz iterations, with Muon's published coefficients. They bring every singular value near 1.
void orthogonalize(std::vector<float>& matrix, int rows, int columns) {
    constexpr std::array kCoefficients{3.4445F, -4.7750F, 2.0315F};
    const auto side = static_cast<size_t>(columns);
    scale(matrix, 1 / length_of(matrix));
    for (int iteration = 0; iteration < 5; ++iteration) {
        std::vector<float> gram(side * side);
        add_products({{{matrix.data(), matrix.data()}}}, {columns, columns, rows, true}, gram.data());
        std::vector<float> factor = gram;
        scale(factor, kCoefficients[1] / kCoefficients[2]);
        add_products({{{gram.data(), gram.data()}}}, {columns, columns, columns}, factor.data());
        scale(factor, kCoefficients[2]);
        for (size_t i = 0; i < side; ++i) factor[i * side + i] += kCoefficients[0];
        std::vector<float> next(matrix.size());
        add_products({{{matrix.data(), factor.data()}}}, {rows, columns, columns}, next.data());
        matrix = std::move(next);
    }
}

/// Moves one layer as if its input had a mean of 0, and has the biases make up the difference. Otherwise each step
/// would shift all of a unit's sums at once, and many units would never fire again.
class LayerOptimizer {
public:
    LayerOptimizer(const Part& part, const FitOptions& options)
        : part_(part), options_(&options), momenta_(part.block.end() - part.block.first), squares_(momenta_.size()) {}

    void note_input(const std::vector<float>& mean, int examples_seen) {
        constexpr int kExamplesRemembered = 100;
        centre_.resize(mean.size());
        const float share = 1 / static_cast<float>(std::min(examples_seen + 1, kExamplesRemembered));
        for (size_t i = 0; i < mean.size(); ++i) centre_[i] += share * (mean[i] - centre_[i]);
    }

    void move(int step, std::span<const float> all_gradient, std::span<float> all_weights) {
        const auto columns = static_cast<size_t>(part_.block.columns);
        const size_t matrix = momenta_.size() - columns;
        const std::span<const float> own = all_gradient.subspan(part_.block.first, momenta_.size());
        std::vector<float> gradient(own.begin(), own.end());
        for_each_weight([&](size_t weight, size_t bias, float centre) { gradient[weight] -= centre * gradient[bias]; });
        std::vector<float> moves = direction(gradient, step);

        const std::span<float> weights = all_weights.subspan(part_.block.first, momenta_.size());
        for (size_t i = 0; i < matrix; ++i) moves[i] += options_->decay * weights[i];
        for_each_weight([&](size_t weight, size_t bias, float centre) { moves[bias] -= centre * moves[weight]; });
        const float done = (static_cast<float>(step) + 0.5F) / static_cast<float>(options_->steps);
        const float rate =
            options_->rate * std::min({done / options_->warming_share, 1.0F, (1 - done) / options_->cooling_share});
        for (size_t i = 0; i < moves.size(); ++i) weights[i] -= rate * moves[i];
    }

private:
    /// With the places of the weight and of its column's bias, and the mean of what it multiplies.
    template <typename Visit>
    void for_each_weight(Visit visit) const {
        const auto rows = static_cast<size_t>(part_.block.rows);
        const auto columns = static_cast<size_t>(part_.block.columns);
        for (size_t row = 0; row < rows; ++row) {
            const float centre = centre_[row % centre_.size()];
            for (size_t column = 0; column < columns; ++column)
                visit(row * columns + column, rows * columns + column, centre);
        }
    }

    std::vector<float> direction(const std::vector<float>& gradient, int step) {
        constexpr float kSquareMemory = 0.99F;
        constexpr float kUsualMove = 0.2F;  // Of Adam's, over its rate. Muon's is made to match.
        const WeightBlock& block = part_.block;
        const float momentum = options_->momentum;
        for (size_t i = 0; i < gradient.size(); ++i) momenta_[i] = gradient[i] + momentum * (momenta_[i] - gradient[i]);
        std::vector<float> moves(part_.is_output ? 0 : block.biases() - block.first);
        for (size_t i = 0; i < moves.size(); ++i) moves[i] = gradient[i] + momentum * (momenta_[i] - gradient[i]);
        if (!moves.empty()) orthogonalize(moves, block.rows, block.columns);
        scale(moves, kUsualMove * std::sqrt(static_cast<float>(std::max(block.rows, block.columns))));
        const float seen = 1 - std::pow(kSquareMemory, static_cast<float>(step + 1));
        for (size_t i = moves.size(); i < gradient.size(); ++i) {
            squares_[i] = std::lerp(gradient[i] * gradient[i], squares_[i], kSquareMemory);
            moves.push_back(momenta_[i] / (std::sqrt(squares_[i] / seen) + 1e-8F));
        }
        return moves;
    }

    Part part_;
    const FitOptions* options_;
    std::vector<float> momenta_;
    std::vector<float> squares_;
    std::vector<float> centre_;
};

/// What one example teaches.
struct Lesson {
    Loss loss;
    std::vector<float> gradient;
    std::vector<std::vector<float>> mean_inputs;  ///< Of each part.
};

}  // namespace

std::vector<float> random_weights(unsigned seed) {
    constexpr float kRareOdds = -2.5F;  // Most answers are no.
    std::vector<float> weights(hitlag_network().weight_count());
    std::mt19937 random(seed);
    for (const Part& part : parts_from(1)) {
        const WeightBlock& block = part.block;
        const bool is_output = part.is_output;
        // Small, since most layers add to their input.
        const float reach = (is_output ? 0.3F : 1.2F) / std::sqrt(static_cast<float>(block.rows));
        for (size_t i = block.first; i < block.biases(); ++i)
            weights[i] = reach * (static_cast<float>(random() >> 8) / (1 << 23) - 1);
        for (size_t i = block.biases(); is_output && i < block.end(); ++i) weights[i] = kRareOdds;
    }
    return weights;
}

void fit(std::vector<float>& weights, const std::function<Example(unsigned)>& example, const FitOptions& options) {
    constexpr float kMostOverUsual = 3;  // One example's gradient is cut to this many times the usual length.
    const auto batch = static_cast<size_t>(options.examples_a_step);
    const std::vector<Part> parts = parts_from(options.loss.first_layer);
    std::vector<LayerOptimizer> optimizers;
    for (const Part& part : parts) optimizers.emplace_back(part, options);
    std::vector<NetworkRun> runs(static_cast<size_t>(options.threads));
    std::vector<Lesson> lessons(batch);
    float usual_length = 1;
    for (int step = 0, seen = 0; step < options.steps; ++step) {
        share_out(batch, options.threads, [&](size_t i, size_t thread) {
            const Example shown = example(static_cast<unsigned>(seen) + static_cast<unsigned>(i));
            Lesson& lesson = lessons[i];
            lesson.gradient.assign(weights.size(), 0);
            lesson.loss = add_loss_gradient(weights, shown, options.loss, runs[thread], lesson.gradient);
            lesson.mean_inputs.clear();
            for (const Part& part : parts) lesson.mean_inputs.push_back(mean_input(part, runs[thread], shown.frames()));
        });
        std::vector<float> gradient(weights.size());
        Loss mean;
        for (const Lesson& lesson : lessons) {
            const float length = length_of(lesson.gradient);
            const float share = std::min(1.0F, kMostOverUsual * usual_length / length);
            usual_length = std::lerp(usual_length, share * length, 0.01F);
            for (size_t w = 0; w < gradient.size(); ++w) gradient[w] += share * lesson.gradient[w];
            for (size_t part = 0; part < parts.size(); ++part)
                optimizers[part].note_input(lesson.mean_inputs[part], seen);
            mean.frames += lesson.loss.frames / options.examples_a_step;
            mean.cells += lesson.loss.cells / options.examples_a_step;
            ++seen;
        }
        share_out(parts.size(), options.threads,
                  [&](size_t part, size_t) { optimizers[part].move(step, gradient, weights); });
        if (options.report) options.report(step, mean);
    }
}

}  // namespace framewise
