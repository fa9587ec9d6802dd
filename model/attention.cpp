#include "model/attention.h"

#include <algorithm>
#include <cmath>

namespace framewise {

void SceneryMask::apply(const ChangeGrid& grid, int frame, Planes& input) {
    constexpr float kNoise = 30;  // Of the signal: under a level of brightness.
    constexpr float kFading = 0.5F;
    lately_.resize(grid.signals.size() / kCellSignals);
    size_t cell = 0;
    for (int row = 0; row < grid.rows; ++row) {
        float* signals = input.at(frame, row);
        for (int column = 0; column < grid.columns; ++column, ++cell, signals += kCellSignals) {
            float& lately = lately_[cell];
            lately = std::max<float>(lately - kFading, grid.signals[cell * kCellSignals + kDeformation]);
            for (const CellSignal look : {kTexture, kBrightness, kSaturation})
                signals[look] *= std::clamp(lately / kNoise - 1, 0.0F, 1.0F);
        }
    }
}

void Attention::note(const Planes& places, int frame, size_t channel) {
    constexpr float kMemory = 0.93F;
    constexpr float kLeastOdds = -20;
    constexpr float kInFull = 0.15F;  // From this share of the highest chance.
    rows_ = places.rows;
    columns_ = places.columns;
    lately_.resize(static_cast<size_t>(rows_) * static_cast<size_t>(columns_));
    for (int place = 0; place < std::ssize(lately_); ++place) {
        const float odds = places.at(frame, place / columns_, place % columns_)[channel];
        float& lately = lately_[static_cast<size_t>(place)];
        lately = std::max(lately * kMemory, 1 / (1 + std::exp(-std::max(odds, kLeastOdds))));
    }
    const float full = kInFull * std::ranges::max(lately_);
    shares_ = lately_;
    for (float& share : shares_) share = std::min(share / full, 1.0F);
}

}  // namespace framewise
