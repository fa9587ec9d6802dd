#include "model/example.h"

#include <algorithm>

namespace framewise {
namespace {

/// Cells of `depth` values each, from a grid that is `columns` wide.
template <typename Value>
std::vector<Value> cut_out(const std::vector<Value>& grid, int columns, int depth, CellWindow window, bool mirrored) {
    std::vector<Value> cut(static_cast<size_t>(window.rows) * static_cast<size_t>(window.columns * depth));
    const auto rows = static_cast<int>(std::ssize(grid) / depth / columns);
    auto to = cut.begin();
    for (int row = window.row; row < window.row + window.rows; ++row) {
        for (int i = 0; i < window.columns; ++i, to += depth) {
            const int column = window.column + (mirrored ? window.columns - 1 - i : i);
            if (row >= 0 && row < rows && column >= 0 && column < columns)
                std::copy_n(grid.begin() + (row * std::ptrdiff_t{columns} + column) * depth, depth, to);
        }
    }
    return cut;
}

ChangeGrid grid_excerpt(const ChangeGrid& whole, CellWindow window, bool mirrored) {
    ChangeGrid grid{window.rows, window.columns, cut_out(whole.signals, whole.columns, kCellSignals, window, mirrored)};
    for (size_t cell = 0; mirrored && cell < grid.signals.size(); cell += kCellSignals) {
        for (const size_t signal : {cell + kOwnMotionX, cell + kCameraX})
            grid.signals[signal] = static_cast<std::int8_t>(-grid.signals[signal]);
    }
    return grid;
}

KnownView view_excerpt(const KnownView& whole, Stretch frames, CellWindow window, bool mirrored) {
    KnownView view;
    for (KnownStop stop : whole.stops) {
        stop.frames = {stop.frames.start - frames.start, stop.frames.end - frames.start};
        if (stop.frames.end >= 0 && stop.frames.start < frames.end - frames.start) view.stops.push_back(stop);
    }
    if (!whole.boxes.empty()) view.boxes.assign(whole.boxes.begin() + frames.start, whole.boxes.begin() + frames.end);
    for (Box& box : view.boxes) {
        box.x = mirrored ? window.column + window.columns - box.x - box.width : box.x - window.column;
        box.y -= window.row;
    }
    return view;
}

}  // namespace

std::vector<Box> Example::boxes_on(size_t frame) const {
    std::vector<Box> boxes;
    for (size_t view = 1; view < views.size(); ++view) boxes.push_back(views[view].boxes[frame]);
    return boxes;
}

Example excerpt_of(const Example& whole, Stretch frames, CellWindow window, bool mirrored) {
    Example part{{}, {}, {}, whole.freeze, whole.is_freeze_told};
    const CellWindow halved{window.column / 2, window.row / 2, window.columns / 2, window.rows / 2};
    for (auto frame = static_cast<size_t>(frames.start); frame < static_cast<size_t>(frames.end); ++frame) {
        part.grids.push_back(grid_excerpt(whole.grids[frame], window, mirrored));
        if (!whole.bodies.empty())
            part.bodies.push_back(cut_out(whole.bodies[frame], whole.grids[frame].columns / 2, 1, halved, mirrored));
    }
    for (const KnownView& view : whole.views) part.views.push_back(view_excerpt(view, frames, window, mirrored));
    return part;
}

}  // namespace framewise
