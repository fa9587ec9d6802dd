// A small convolutional network over a grid that changes from frame to frame. A layer mixes each cell with its four
// neighbours, and with itself some frames earlier and later. Frames go through one at a time, so a recording of any
// length needs only the few that each layer still looks back at.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace framewise {

struct Layer {
    enum class Kind {
        Input,
        Rectified,  ///< max(0, weighted sum). Where the channels stay as many, the input is added to the sum.
        Linear,     ///< The weighted sum alone: log-odds.
        Halving,    ///< The largest of each 2 x 2 cells. It has no weights.
    };

    Kind kind = Kind::Input;
    int channels = 0;
    int gap = 0;  ///< Frames to the earlier and the later tap. With 0 there are none.
    bool has_neighbours = false;
    int input = -1;  ///< The layer that it reads, if that is not the one before.
};

/// Where a layer's weights are among all: `rows` by `columns`, tap after tap, and then a bias for each column.
struct WeightBlock {
    size_t first = 0;
    int rows = 0;
    int columns = 0;

    [[nodiscard]] size_t biases() const { return first + static_cast<size_t>(rows) * static_cast<size_t>(columns); }
    [[nodiscard]] size_t end() const { return biases() + static_cast<size_t>(columns); }
};

/// Layers, with what follows from them.
struct Stack {
    Stack(std::vector<Layer> listed, size_t first_weight);

    [[nodiscard]] size_t source_of(size_t layer) const;

    std::vector<Layer> layers;
    std::vector<WeightBlock> blocks;
    std::vector<int> delays;  ///< Frames by which each layer's output is behind the input.
};

/// One layer's values on recent frames. A border of zeros surrounds each frame's cells, so that a tap is an offset.
class Planes {
public:
    /// All zeros. Frames that are `frames` apart share their place.
    void reshape(int row_count, int column_count, int channel_count, int frames);

    [[nodiscard]] float* at(int frame, int row = 0, int column = 0) { return &values_[index(frame, row, column)]; }
    [[nodiscard]] const float* at(int frame, int row = 0, int column = 0) const {
        return &values_[index(frame, row, column)];
    }
    /// From a frame's first cell to its last, with the border cells between its rows.
    [[nodiscard]] int run() const { return rows * (columns + 1) - 1; }
    [[nodiscard]] std::span<float> whole(int frame) { return {at(frame), index(0, 0, run()) - index(0, 0, 0)}; }
    void clear_border(int frame);

    int rows = 0;
    int columns = 0;
    int channels = 0;

private:
    [[nodiscard]] size_t index(int frame, int row, int column) const {
        const std::ptrdiff_t line = std::ptrdiff_t{frame % frames_} * (rows + 1) + row + 1;
        return static_cast<size_t>((line * (columns + 1) + column + 1) * channels);
    }

    int frames_ = 1;
    std::vector<float> values_;
};

/// A stack at work on one run of frames.
class StackRun {
public:
    /// Each layer keeps the frames that later layers need, and `kept[layer]` at least.
    void start(const Stack& stack, int rows, int columns, const std::vector<int>& kept);

    /// Works out every layer's frame that is due once the input has its frame `step`. After the last of `frames`, steps
    /// go on until the last layer has caught up.
    void advance(std::span<const float> weights, int step, int frames);

    /// Sets `slopes` to zeros, to be given the loss's slope by each output.
    void start_slopes(int frames);
    /// Backpropagation through layers from `first` on, after a run that kept all `frames`. Adds to `gradient`.
    void add_gradient(std::span<const float> weights, int frames, size_t first, std::span<float> gradient);

    std::vector<Planes> outputs;
    std::vector<Planes> slopes;

private:
    void mix(size_t layer, std::span<const float> weights, int frame, int frames);
    void add_weight_gradient(size_t layer, int frames, std::span<float> gradient);
    void add_input_slopes(size_t layer, std::span<const float> weights, int frames);

    const Stack* stack_ = nullptr;
};

}  // namespace framewise
