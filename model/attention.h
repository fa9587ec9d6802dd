// What keeps the rest of a picture from drowning the fight. The model learns from close views, and is given whole ones.
#pragma once

#include <vector>

#include "core/signals/stop_series.h"
#include "model/layers.h"

namespace framewise {

/// Shows a cell's look only where something changed lately. Otherwise any still tree would pass for a held body.
class SceneryMask {
public:
    /// To the next frame, whose signals are in `input`.
    void apply(const ChangeGrid& grid, int frame, Planes& input);

private:
    std::vector<float> lately_;  ///< The most that each cell deformed, fading.
};

/// A share for each place of the trunk's coarsest grid: 1 where a stop is likeliest, and less for a clock or a
/// bystander.
class Attention {
public:
    /// Takes in the next frame's log-odds of a stop, which are that channel of `places`.
    void note(const Planes& places, int frame, size_t channel);

    /// Calls `visit(row, column, share)` for each cell of a layer.
    template <typename Visit>
    void for_cells(const Planes& layer, Visit visit) const {
        int side = 1;
        while (side * columns_ < layer.columns || side * rows_ < layer.rows) side *= 2;
        for (int row = 0; row < layer.rows; ++row) {
            for (int column = 0; column < layer.columns; ++column) {
                const int place = row / side * columns_ + column / side;
                visit(row, column, shares_[static_cast<size_t>(place)]);
            }
        }
    }

private:
    int rows_ = 0;
    int columns_ = 0;
    std::vector<float> lately_;  ///< The highest chance of a stop, fading.
    std::vector<float> shares_;
};

}  // namespace framewise
