// Turns each picture into what the hitlag model reads: a few numbers for each cell, on how it changed.
// The weights were fitted to these very numbers, so any change here needs the model trained again.
#pragma once

#include <array>
#include <vector>

#include "core/signals/stop_series.h"
#include "extract/stop/cell_motion.h"
#include "extract/video/picture.h"

namespace framewise {

/// What a picture of that shape is scaled to: about 432 x 240, times `enlargement` each way.
[[nodiscard]] cv::Size grid_picture_size(cv::Size picture, double enlargement = 1);

class ChangeProbe {
public:
    /// Every picture has one size, whose sides are multiples of two cells.
    [[nodiscard]] ChangeGrid watch(const Picture& picture);

    /// A cell's pixels lie together, so that a loop over them is a few vector instructions.
    using Pixels = std::array<uchar, size_t{kCellPixels} * kCellPixels>;
    struct CellPast {
        Pixels sharp{};  ///< Not smoothed.
        Pixels before{};
        Pixels older{};
        Pixels change{};
        Pixels lately{};  ///< The largest recent change, fading.
        std::array<uchar, sizeof(Pixels) / 2> colour{};
    };

private:
    MatchedPicture before_;
    std::vector<CellPast> cells_;
};

/// The mean change of brightness in a cell, in levels of 255, from its `kChange` or `kSteadiedChange`.
[[nodiscard]] float levels_of_change(std::int8_t signal);

}  // namespace framewise
