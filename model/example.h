// Frames whose hitlag is known, as the model is fitted to them.
#pragma once

#include <optional>
#include <vector>

#include "core/signals/stop_series.h"

namespace framewise {

struct KnownStop {
    Stretch frames;  ///< It may reach outside the example.
    /// Known only of a rendered fight.
    std::optional<bool> spark{};
    std::optional<bool> shake{};
};

/// The fight as a whole, or one actor.
struct KnownView {
    std::vector<KnownStop> stops;
    std::vector<Box> boxes{};  ///< An actor's on each frame, in cells.
};

struct Example {
    std::vector<ChangeGrid> grids;
    std::vector<KnownView> views;  ///< First the fight as a whole.
    /// For a rendered fight: on each frame, a bit for each `BodyOutput` of each 2 x 2 cells.
    std::vector<std::vector<std::uint8_t>> bodies{};
    std::optional<Freeze> freeze{};
    bool is_freeze_told = false;  ///< The model is given it, as a spec may.

    [[nodiscard]] int frames() const { return static_cast<int>(grids.size()); }
    [[nodiscard]] std::optional<Freeze> told_freeze() const { return is_freeze_told ? freeze : std::nullopt; }
    /// Each actor's.
    [[nodiscard]] std::vector<Box> boxes_on(size_t frame) const;
};

/// Cells of a grid.
struct CellWindow {
    int column = 0;
    int row = 0;
    int columns = 0;
    int rows = 0;
};

/// Those frames and cells, mirrored if asked. Cells outside the grid are blank. Where there are `bodies`, the window's
/// numbers must be even.
[[nodiscard]] Example excerpt_of(const Example& whole, Stretch frames, CellWindow window, bool mirrored);

}  // namespace framewise
