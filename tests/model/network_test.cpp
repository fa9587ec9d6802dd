#include "model/network.h"

#include <cmath>
#include <numeric>
#include <random>

#include <gmock/gmock.h>

#include "model/fit.h"
#include "model/model_file.h"
#include "model/multiply.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

/// Noise, in which some cells are quiet through one stop. The grid's sides do not halve evenly.
Example noisy_example(unsigned seed, int frames = 24) {
    std::mt19937 random(seed);
    const int start = 6 + static_cast<int>(seed % 7);
    const std::vector<KnownStop> stops{{{start, start + 4}, true, false}};
    Example example{
        {}, {{stops}, {stops, std::vector(static_cast<size_t>(frames), Box{2, 1, 5, 4})}}, {}, Freeze::Slow};
    for (int frame = 0; frame < frames; ++frame) {
        const bool is_held = frame >= start && frame < start + 4;
        ChangeGrid& grid = example.grids.emplace_back(ChangeGrid{6, 10, {}});
        for (int i = 0; i < 60 * kCellSignals; ++i)
            grid.signals.push_back(static_cast<std::int8_t>(random() % (is_held && i < 600 ? 10 : 90)));
        example.bodies.emplace_back(15, 0).front() = is_held ? 9 : 3;
    }
    return example;
}

double loss_of(const std::vector<float>& weights, const Example& example, std::vector<float>& gradient) {
    NetworkRun run;
    gradient.assign(weights.size(), 0);
    const Loss loss = add_loss_gradient(weights, example, {}, run, gradient);
    return loss.frames + loss.cells;
}

TEST(Network, ProductsAreThoseOfTheDefinition) {
    for (const ProductShape shape : {ProductShape{13, 32, 5}, {1, 16, 18}, {11, 48, 7, true}}) {
        const auto [rows, columns, depth] = std::tuple<size_t, size_t, size_t>(shape.rows, shape.columns, shape.depth);
        std::vector<float> values(1000);
        for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i * i % 17) - 8;
        std::vector<float> wanted(rows * columns, 1);
        for (size_t i = 0; i < wanted.size(); ++i) {
            for (size_t k = 0; k < depth; ++k) {
                const size_t left = shape.left_is_transposed ? k * rows + i / columns : i / columns * depth + k;
                const size_t right = k * columns + i % columns;
                wanted[i] += values[left] * values[right + 1] + values[left + 2] * values[right + 3];
            }
        }
        std::vector<float> sum(wanted.size(), 1);
        add_products({{{values.data(), &values[1]}, {&values[2], &values[3]}}}, shape, sum.data());
        EXPECT_EQ(sum, wanted);
    }
}

TEST(Network, EachLayersGradientIsTheSlopeOfTheLoss) {
    const Example example = noisy_example(1);
    const std::vector<float> weights = random_weights(2);
    std::vector<float> gradient;
    std::vector<float> unused;
    loss_of(weights, example, gradient);
    for (const Stack* stack : {&hitlag_network().trunk, &hitlag_network().head}) {
        for (const WeightBlock& block : stack->blocks) {
            if (block.rows == 0) continue;
            double length = 0;
            for (size_t i = block.first; i < block.end(); ++i) length = std::hypot(length, gradient[i]);
            const auto loss_after = [&](double step) {
                std::vector<float> moved = weights;
                for (size_t i = block.first; i < block.end(); ++i)
                    moved[i] += static_cast<float>(step * gradient[i] / length);
                return loss_of(moved, example, unused);
            };
            EXPECT_NEAR((loss_after(2e-3) - loss_after(-2e-3)) / 4e-3 / length, 1, 0.05)
                << "weights from " << block.first;
        }
    }
}

TEST(Network, AStreamThatForgetsOldFramesGivesTheSameOdds) {
    constexpr int kFrames = 150;
    const Example example = noisy_example(3, kFrames);
    const auto odds_keeping = [&](int kept) {
        NetworkRun run;
        run.start(built_in_model()->weights, {6, 10, 1, {}, kept});
        std::vector<float> odds;
        const auto take = [&] {
            if (run.head_frame() >= 0) odds.push_back(run.odds(1, run.head_frame()).held);
        };
        for (const ChangeGrid& grid : example.grids) {
            run.push(grid, {Box{static_cast<double>(grid.signals[0] % 5), 1, 4, 4}});
            take();
        }
        while (run.drain()) take();
        return odds;
    };
    EXPECT_EQ(odds_keeping(1).size(), kFrames);
    EXPECT_EQ(odds_keeping(1), odds_keeping(kFrames));
}

TEST(Network, FittingLowersTheLossOfUnseenExamplesAndThreadsChangeNothing) {
    const auto fitted = [](int threads) {
        std::vector<float> weights = random_weights(1);
        fit(weights, [](unsigned number) { return noisy_example(number); }, {.steps = 30, .threads = threads});
        return weights;
    };
    const std::vector<float> weights = fitted(1);
    std::vector<float> unused;
    EXPECT_LT(loss_of(weights, noisy_example(999), unused), loss_of(random_weights(1), noisy_example(999), unused) / 2);
    EXPECT_TRUE(weights == fitted(3));
}

TEST(Network, AMirroredExcerptHasItsMotionsAndBoxesTurnedRound) {
    const Example whole = noisy_example(0);
    const Example part = excerpt_of(whole, {4, 20}, {2, 0, 8, 6}, true);
    constexpr size_t kLastCell = size_t{9} * kCellSignals;
    EXPECT_EQ(part.grids[0].signals[kChange], whole.grids[4].signals[kLastCell + kChange]);
    EXPECT_EQ(part.grids[0].signals[kOwnMotionX], -whole.grids[4].signals[kLastCell + kOwnMotionX]);
    EXPECT_EQ(part.views[1].boxes[0].x, 3);
    EXPECT_EQ(part.views[0].stops.at(0).frames.start, 2);
}

TEST(Network, AnExcerptIsBlankOutsideThePicture) {
    const Example whole = noisy_example(0);
    const ChangeGrid part = excerpt_of(whole, {0, 1}, {-2, 0, 14, 8}, false).grids.at(0);
    EXPECT_EQ(part.signals[size_t{2} * kCellSignals], whole.grids[0].signals[0]);
    EXPECT_EQ(std::accumulate(part.signals.begin(), part.signals.end(), 0),
              std::accumulate(whole.grids[0].signals.begin(), whole.grids[0].signals.end(), 0));
}

TEST(Network, AttentionGoesToTheLikeliestStopAndLingers) {
    Planes places;
    places.reshape(1, 2, 1, 1);
    Planes cells;
    cells.reshape(2, 4, 1, 1);
    Attention attention;
    *places.at(0, 0, 0) = -8;
    for (const float odds : {4.0F, -8.0F, -8.0F}) {
        *places.at(0, 0, 1) = odds;
        attention.note(places, 0, 0);
    }
    std::vector<float> shares;
    attention.for_cells(cells, [&](int, int, float share) { shares.push_back(share); });
    EXPECT_THAT(shares, Pointwise(FloatNear(0.01F), {0.0F, 0.0F, 1.0F, 1.0F, 0.0F, 0.0F, 1.0F, 1.0F}));
}

TEST(ModelFile, WeightsComeBackWithinTheirRounding) {
    const HitlagModel model{"", random_weights(5), {1, 2, 3}, {4, 5, 6}};
    const HitlagModel read = model_from_text(model_text(model));
    EXPECT_THAT(read.weights, Pointwise(FloatNear(0.011F), model.weights));
    EXPECT_EQ(read.taught_calibration, model.taught_calibration);
    EXPECT_NE(read.name, built_in_model()->name);
}

TEST(ModelFile, ALearnedFileIsReadAsSavedAndRefusedIfDamaged) {
    const Scratch scratch;
    HitlagModel taught = *built_in_model();
    taught.weights[7] += 0.25F;
    const std::string text = learned_text(taught, {"takes/n1.json"});
    const auto read = read_learned(scratch.write("game.json", "\xEF\xBB\xBF" + text + "\r\n"));
    EXPECT_THAT(read->weights, Pointwise(FloatNear(1e-6F), taught.weights));
    EXPECT_EQ(read->calibration, taught.taught_calibration);

    std::string damaged = text;
    damaged[text.size() / 2] = 'B';
    EXPECT_THAT(error_of([&] { (void)read_learned(scratch.write("game.json", damaged)); }),
                testing::AllOf(HasSubstr("damaged"), HasSubstr("takes/n1.json --out")));
    EXPECT_THAT(error_of([&] { (void)read_learned(scratch.write("game.json", "{}")); }), HasSubstr("not a file that"));
}

}  // namespace
}  // namespace framewise
